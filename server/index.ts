export { z } from "zod";
export { attachNpcs } from "./attach/attach-npcs.js";
export type { Dialog, Goods, Npc, NpcEvents } from "./attach/events.js";
export type { Blow, Npcs } from "./attach/npcs.js";
export type { AttachOptions, Inventory, PlayerIdentity } from "./attach/options.js";
export type { Problem } from "./formats/problem.js";
export { createServer, type PopulaceServer, type ServerOptions } from "./host/create-server.js";
export type { Identify, Identity } from "./host/http/sign-in.js";
export { type ContentInCode, defineContent } from "./loading/define-content.js";
export { defineNpc, type NpcInCode, type NpcKeys } from "./loading/define-npc.js";
export { type Content, ContentError, loadContent } from "./loading/load-content.js";
export { ZoneState } from "./protocol/state.js";
export type { HostClock } from "./rooms/host-clock.js";
export { ZoneRoom, type ZoneRoomOptions } from "./rooms/zone-room.js";
export type { Actor } from "./sim/api/actor.js";
export type { Creature } from "./sim/core/creatures/creature.js";
export type { EventType, Outcome, Reason, ZoneEvent } from "./sim/core/events.js";
export { text } from "./sim/core/text.js";
export { reference } from "./sim/core/vocabulary.js";
export { defineResponder, type Question, type Responder } from "./sim/features/chat/questions.js";
export { type Odds, oddsOf } from "./sim/features/loot/looting.js";
export type { Cue, Owner, Stage } from "./sim/features/scripts/stage.js";
export {
  type Act,
  type AnyWord,
  defineAction,
  defineCondition,
  defineTrigger,
  type Usage,
} from "./sim/features/scripts/word.js";
export type { Zone } from "./sim/zone.js";
