import { z } from "zod";
import type { Creature } from "../body/creature.js";
import type { Rounds } from "../combat/rounds.js";
import type { Parsed } from "../kernel/vocabulary.js";
import { isWithin, nearest } from "../space/geometry.js";
import type { Surroundings } from "./mind.js";

const MAX_AGGRO_RANGE = 64;
const USUAL_AGGRO_RANGE = 5;

export const noticingKeys = {
  aggroRange: z
    .number()
    .min(0)
    .max(MAX_AGGRO_RANGE)
    .optional()
    .meta({ default: USUAL_AGGRO_RANGE })
    .describe("From how many tiles it attacks on sight, or knows an old enemy."),
  interactionRadio: z
    .number()
    .min(0)
    .optional()
    .describe("The same range in the map's pixels, where `aggro range` is not given."),
};

declare module "../body/creature.js" {
  interface Traits extends Parsed<typeof noticingKeys> {}
}

/** Whether an NPC is free to start a fight. */
export const isAlert = (npc: Creature) =>
  npc.isAutonomous && npc.isVulnerable && !npc.isHeldBy("battle") && !npc.isStunned && !npc.isLyingLow;

/** Starts a fight when an NPC sees a player whom it would attack, or has fought before. Only a change sets it off. */
export class Noticing {
  /** The longest range of any NPC that has watched for players in this zone, or -1. */
  private widestRange = -1;

  constructor(
    private readonly surroundings: Surroundings,
    private readonly rounds: Rounds,
    private readonly tileWidth: () => number,
  ) {
    const { space, population, fights } = surroundings;
    const meet = (creature: Creature) => (creature.isPlayer ? this.beSeen(creature) : this.lookAround(creature));
    const widen = (npc: Creature) => {
      if (npc.isWatchful) this.widestRange = Math.max(this.widestRange, this.rangeOf(npc));
    };
    population.arrived.on(widen);
    space.moved.on(meet);
    // In these two cases something is in the middle of happening, and that finishes first.
    population.revealed.on((creature) => space.kernel.scheduler.after(0, () => meet(creature)));
    population.changed.on((npc) => {
      widen(npc);
      if (npc.isWatchful && isAlert(npc)) space.kernel.scheduler.after(0, () => this.lookAround(npc));
    });
    fights.clashed.on(({ attacker, defender }) => {
      if (attacker.isPlayer) defender.remember(attacker);
      if (defender.isPlayer) attacker.remember(defender);
    });
  }

  private rangeOf({ traits: { aggroRange, interactionRadio } }: Creature): number {
    if (aggroRange !== undefined || interactionRadio === undefined) return aggroRange ?? USUAL_AGGRO_RANGE;
    return Math.min(MAX_AGGRO_RANGE, interactionRadio / this.tileWidth());
  }

  private lookAround(npc: Creature): void {
    if (this.widestRange < 0 || !npc.isWatchful || !isAlert(npc)) return;
    const players = this.surroundings.space.players.near(npc, this.rangeOf(npc));
    const player = nearest(
      npc,
      players.filter((player) => this.notices(npc, player)),
    );
    if (player) this.setUpon(npc, player);
  }

  private beSeen(player: Creature): void {
    if (this.widestRange < 0) return;
    for (const npc of this.surroundings.space.npcs.near(player, this.widestRange)) {
      if (npc.isWatchful && isAlert(npc) && this.notices(npc, player)) this.setUpon(npc, player);
    }
  }

  private notices(npc: Creature, player: Creature): boolean {
    const { space, leashes } = this.surroundings;
    if (!npc.wouldAttack(player) || !player.isVulnerable || player.isHidden) return false;
    if (!isWithin(npc, player, this.rangeOf(npc)) || leashes.hasGivenUpOn(npc, player)) return false;
    return space.terrain.canSee(npc, player) && space.terrain.areJoined(npc.tile, player.tile);
  }

  private setUpon(npc: Creature, player: Creature): void {
    this.surroundings.fights.engage(npc, player);
    if (npc.remembers(player)) this.rounds.oweFreeStrikes(npc, player);
  }
}
