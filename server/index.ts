export type { AttachOptions } from "./attach/attachment.js";
export { attachNpcs, type Blow, type Inventory, type NpcEvents, type Npcs } from "./attach/npcs.js";
export type { HostClock } from "./core/clock.js";
export * from "./core/index.js";
export * from "./host/api.js";
export type { Identify, Identity } from "./host/http/sign-in.js";
export { ZoneState } from "./protocol/state.js";
