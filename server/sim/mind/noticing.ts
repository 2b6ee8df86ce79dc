import { z } from "zod";
import type { Creature } from "../body/creature.js";
import type { Parsed } from "../kernel/vocabulary.js";
import { isWithin, nearest } from "../space/geometry.js";
import type { Surroundings } from "./mind.js";

const MAX_AGGRO_RANGE = 64;

export const noticingKeys = {
  isAggressive: z.boolean().default(false).describe("Whether it attacks players on sight."),
  aggroRange: z
    .number()
    .min(0)
    .max(MAX_AGGRO_RANGE)
    .optional()
    .meta({ default: 5 })
    .describe("From how many tiles it does so."),
  interactionRadio: z
    .number()
    .min(0)
    .optional()
    .describe("The same range in the map's pixels, where `aggro range` is not given."),
};

declare module "../body/creature.js" {
  interface Traits extends Parsed<typeof noticingKeys> {}
}

/** Starts a fight when an aggressive NPC and a player come into each other's sight. Only a change sets it off. */
export class Noticing {
  /** The longest range of any aggressive NPC that the zone has had, or -1. */
  private widestRange = -1;

  constructor(
    private readonly surroundings: Surroundings,
    private readonly tileWidth: number,
  ) {
    const { space, population } = surroundings;
    population.arrived.on((npc) => {
      if (npc.traits.isAggressive) this.widestRange = Math.max(this.widestRange, this.rangeOf(npc));
    });
    space.moved.on((creature) => (creature.isPlayer ? this.beSeen(creature) : this.lookAround(creature)));
    // A fight or a retreat may have ended. Whatever ended it finishes first.
    population.changed.on((npc) => {
      if (isLookingForTrouble(npc)) space.kernel.scheduler.after(0, () => this.lookAround(npc));
    });
  }

  private lookAround(npc: Creature): void {
    if (this.widestRange < 0 || !isLookingForTrouble(npc)) return;
    const players = this.surroundings.space.players.near(npc, this.rangeOf(npc));
    const player = nearest(
      npc,
      players.filter((player) => this.notices(npc, player)),
    );
    if (player) this.surroundings.combat.engage(npc, player);
  }

  private beSeen(player: Creature): void {
    if (this.widestRange < 0) return;
    for (const npc of this.surroundings.space.npcs.near(player, this.widestRange)) {
      if (isLookingForTrouble(npc) && this.notices(npc, player)) this.surroundings.combat.engage(npc, player);
    }
  }

  private notices(npc: Creature, player: Creature): boolean {
    const { terrain } = this.surroundings.space;
    if (player.dead || !isWithin(npc, player, this.rangeOf(npc))) return false;
    return terrain.canSee(npc, player) && terrain.areJoined(npc.tile, player.tile);
  }

  private rangeOf({ traits: { aggroRange, interactionRadio } }: Creature): number {
    return (
      aggroRange ?? (interactionRadio === undefined ? 5 : Math.min(MAX_AGGRO_RANGE, interactionRadio / this.tileWidth))
    );
  }
}

const isLookingForTrouble = (npc: Creature) =>
  npc.traits.isAggressive && npc.present && !npc.retreating && !npc.isHeldBy("battle");
