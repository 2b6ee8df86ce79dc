import type { Minds } from "../../core/behaviours/minds.js";
import type { Creature } from "../../core/creatures/creature.js";
import { workNamed } from "./routine.js";

export const STATES = [
  "idle",
  "working",
  "walking",
  "talking",
  "fighting",
  "fleeing",
  "asleep",
  "unconscious",
  "dead",
] as const;
export type State = (typeof STATES)[number];

export function stateOf(creature: Creature, minds: Minds): State {
  const mind = minds.of(creature);
  const reaction = mind?.decision?.name === "react" ? mind.reaction : undefined;
  if (creature.dead) return "dead";
  if (creature.isUnconscious) return "unconscious";
  if (mind?.decision?.name === "flee" || reaction?.sign === "fleeing") return "fleeing";
  if (creature.isHeldBy("battle")) return "fighting";
  if (creature.isHeldBy("dialog") || reaction?.isIdle) return "talking";
  if (creature.isAsleep) return "asleep";
  if (creature.activity !== undefined && !reaction && !mind?.order) return "working";
  return creature.walk || reaction || mind?.isOnDuty ? "walking" : "idle";
}

/** A few words for onlookers on what an NPC is about. */
export function signOf(npc: Creature, minds: Minds): string | undefined {
  const { activity, traits } = npc;
  const reaction = minds.of(npc)?.reaction;
  if (reaction || activity === undefined) return reaction?.sign;
  return workNamed(activity, traits.work).sign ?? activity;
}
