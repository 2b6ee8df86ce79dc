import type { Creature } from "../body/creature.js";
import type { Minds } from "../mind/minds.js";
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
  const urge = mind?.decision?.name === "react" ? mind.urge : undefined;
  if (creature.dead) return "dead";
  if (creature.isUnconscious) return "unconscious";
  if (mind?.decision?.name === "flee" || urge?.sign === "fleeing") return "fleeing";
  if (creature.isHeldBy("battle")) return "fighting";
  if (creature.isHeldBy("dialog") || urge?.isIdle) return "talking";
  if (creature.isAsleep) return "asleep";
  if (creature.activity !== undefined && !urge && !mind?.order) return "working";
  return creature.walk || urge || mind?.isOnDuty ? "walking" : "idle";
}

/** A few words for onlookers on what an NPC is about. */
export function signOf(npc: Creature, minds: Minds): string | undefined {
  const { activity, traits } = npc;
  const urge = minds.of(npc)?.urge;
  if (urge || activity === undefined) return urge?.sign;
  return workNamed(activity, traits.work).sign ?? activity;
}
