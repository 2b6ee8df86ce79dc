export { followNpcs } from "./attached.js";
export { type ConnectionStatus, connect, type Game, type GameRoom, type GameSignals } from "./connect.js";
export { JoinError } from "./join-api.js";
export * from "./messages.js";
export { dataOf } from "./npc-data.js";
export * from "./state.js";
export { type Pose, positionAt } from "./walk.js";
