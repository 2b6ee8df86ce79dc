import { z } from "zod";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { isWithin } from "../../core/space/geometry.js";
import type { Parsed } from "../../core/vocabulary.js";

const MAX_AGGRO_RANGE = 64;
const USUAL_AGGRO_RANGE = 5;

export const sightKeys = {
  aggroRange: z
    .number()
    .min(0)
    .max(MAX_AGGRO_RANGE)
    .optional()
    .meta({ default: USUAL_AGGRO_RANGE })
    .describe("From how many tiles it notices others: to attack, warn or welcome them."),
  interactionRadio: z
    .number()
    .min(0)
    .optional()
    .describe("The same range in the map's pixels, where `aggro range` is not given."),
};

declare module "../../core/creatures/creature.js" {
  interface Traits extends Parsed<typeof sightKeys> {}
}

/** Whether an NPC is free to start a fight. */
export const isAlert = (npc: Creature) =>
  npc.isAutonomous &&
  npc.isVulnerable &&
  !npc.isHeldBy("battle") &&
  !npc.isStunned &&
  !npc.isHidingFromFight &&
  !npc.isAsleep;

/** Whom an NPC notices, and whom it could go for. */
export class Sight {
  constructor(
    private readonly zone: Needs<"perception">,
    private readonly tileWidth: () => number,
  ) {}

  rangeOf({ traits: { aggroRange, interactionRadio } }: Creature): number {
    if (aggroRange !== undefined || interactionRadio === undefined) return aggroRange ?? USUAL_AGGRO_RANGE;
    return Math.min(MAX_AGGRO_RANGE, interactionRadio / this.tileWidth());
  }

  notices(npc: Creature, other: Creature): boolean {
    if (npc.isAsleep || npc.isUnconscious) return false;
    if (!other.isVulnerable || other.isHidden || !isWithin(npc, other, this.rangeOf(npc))) return false;
    return this.zone.space.terrain.canSee(npc, other);
  }

  canGoFor(npc: Creature, other: Creature): boolean {
    const { space, leashes } = this.zone;
    return space.hasWay(npc, other) && !leashes.hasGivenUpOn(npc, other);
  }
}
