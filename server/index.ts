export { z } from "zod";
export type { Blow, Npcs } from "./attach/npcs.js";
export { attachNpcs } from "./attach/npcs.js";
export type { AttachOptions, Dialog, Goods, Inventory, Npc, NpcEvents, PlayerIdentity } from "./attach/types.js";
export type { Problem } from "./formats/problem.js";
export * from "./host/api.js";
export type { Identify, Identity } from "./host/http/sign-in.js";
export { defineNpc, type NpcInCode, type NpcKeys } from "./loading/define-npc.js";
export { ContentError } from "./loading/load-content.js";
export { ZoneState } from "./protocol/state.js";
export type { HostClock } from "./rooms/host-clock.js";
export type { Actor } from "./sim/api/actor.js";
export * from "./sim/api/define.js";
export type * from "./sim/api/types.js";
export {
  type CustomEvents,
  type EventType,
  type Outcome,
  type Reason,
  refuse,
  type ZoneEvent,
} from "./sim/core/events.js";
export { text } from "./sim/core/text.js";
export { reference } from "./sim/core/vocabulary.js";
export { defineResponder, type Question, type Responder } from "./sim/features/chat/questions.js";
export { type Odds, oddsOf } from "./sim/features/loot/looting.js";
