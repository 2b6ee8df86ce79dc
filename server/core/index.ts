export { z } from "zod";
export type { Problem } from "../formats/problem.js";
export { defineNpc, type NpcInCode, type NpcKeys } from "../loading/define-npc.js";
export { ContentError } from "../loading/load-content.js";
export type { Actor } from "../sim/api/actor.js";
export * from "../sim/api/define.js";
export type * from "../sim/api/types.js";
export {
  type CustomEvents,
  type EventType,
  type Outcome,
  type Reason,
  refuse,
  type ZoneEvent,
} from "../sim/core/events.js";
export { text } from "../sim/core/text.js";
export { reference } from "../sim/core/vocabulary.js";
export { type Answer, defineResponder, type Question, type Responder } from "../sim/features/chat/responder.js";
export { type Odds, oddsOf } from "../sim/features/loot/looting.js";
export type { Tiles } from "./blocking.js";
export * from "./content.js";
export { type CoreNpcs, type CreateOptions, createNpcs } from "./create-npcs.js";
export type { Blow } from "./fighting.js";
export type { OverlapOptions, RaycastOptions, RayHit } from "./hit-testing.js";
export type { Npcs } from "./npcs.js";
export type { Inventory, PlayerIdentity } from "./options.js";
export type { MoveOptions, Push, SpawnOptions } from "./steering.js";
export type { Changes, Dialog, Difference, Facing, Goods, Loot, Npc, NpcData, NpcEvents, Point } from "./types.js";
