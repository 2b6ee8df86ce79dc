// In a game of your own, this is `populace/client`.
export * from "../../server/protocol/index.js";
