export { z } from "zod";
export type { Problem } from "./formats/problem.js";
export { createServer, type PopulaceServer, type ServerOptions } from "./host/create-server.js";
export type { Identify, Identity } from "./host/sign-in.js";
export { defineNpc, type NpcInCode, type NpcKeys } from "./loading/define-npc.js";
export { type Content, ContentError, loadContent } from "./loading/load-content.js";
export type { HostClock } from "./rooms/host-clock.js";
export { ZoneRoom, type ZoneRoomOptions } from "./rooms/zone-room.js";
export type { Actor } from "./sim/actor.js";
export type { Creature } from "./sim/body/creature.js";
export { type Odds, oddsOf } from "./sim/items/odds.js";
export type { EventType, Reason, ZoneEvent } from "./sim/kernel/events.js";
export type { Outcome } from "./sim/kernel/outcome.js";
export { text } from "./sim/kernel/text.js";
export { reference } from "./sim/kernel/vocabulary.js";
export type { Owner, Stage } from "./sim/scripts/stage.js";
export {
  type Act,
  type AnyWord,
  type Cue,
  defineAction,
  defineCondition,
  defineTrigger,
  type Usage,
} from "./sim/scripts/words.js";
export { defineResponder, type Question, type Responder } from "./sim/talk/questions.js";
export type { Zone } from "./sim/zone.js";
