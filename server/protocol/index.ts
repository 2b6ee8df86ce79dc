export { followNpcs } from "./attached.js";
export { calendarAt } from "./calendar.js";
export { type ConnectionStatus, connect, Game, type GameRoom, type GameSignals } from "./connect.js";
export { JoinError } from "./entrance.js";
export * from "./messages.js";
export type * from "./scenery.js";
export * from "./state.js";
export { type Pose, positionAt } from "./walk.js";
