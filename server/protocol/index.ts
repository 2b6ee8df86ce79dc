export { type ConnectionStatus, connect, Game, type GameRoom, type GameSignals, JoinError } from "./connect.js";
export * from "./messages.js";
export type * from "./scenery.js";
export * from "./state.js";
export { type Pose, positionAt } from "./walk.js";
