import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { nearest } from "../../core/space/geometry.js";
import type { Rounds } from "../combat/rounds.js";
import { isAlert, type Sight } from "./sight.js";

/** Starts a fight when an NPC sees a player whom it would attack, or has fought before. Only a change sets it off. */
export class Noticing {
  /** The longest range of any NPC that has watched for players in this zone, or -1. */
  private widestRange = -1;

  constructor(
    private readonly zone: Needs<"perception">,
    private readonly rounds: Rounds,
    private readonly sight: Sight,
  ) {
    const { space, population, fights } = zone;
    const meet = (creature: Creature) => (creature.isPlayer ? this.beSeen(creature) : this.lookAround(creature));
    const widen = (npc: Creature) => {
      if (npc.isWatchful) this.widestRange = Math.max(this.widestRange, sight.rangeOf(npc));
    };
    population.arrived.on(widen);
    space.moved.on(meet);
    // In these two cases something is in the middle of happening, and that finishes first.
    population.revealed.on((creature) => space.kernel.scheduler.after(0, () => meet(creature)));
    population.changed.onLast((npc) => {
      widen(npc);
      if (npc.isWatchful && isAlert(npc)) space.kernel.scheduler.after(0, () => this.lookAround(npc));
    });
    fights.clashed.on(({ attacker, defender }) => {
      if (attacker.isPlayer) defender.remember(attacker);
      if (defender.isPlayer) attacker.remember(defender);
    });
  }

  private lookAround(npc: Creature): void {
    if (this.widestRange < 0 || !npc.isWatchful || !isAlert(npc)) return;
    const players = this.zone.space.players.near(npc, this.sight.rangeOf(npc));
    const player = nearest(
      npc,
      players.filter((player) => this.notices(npc, player)),
    );
    if (player) this.setUpon(npc, player);
  }

  private beSeen(player: Creature): void {
    if (this.widestRange < 0) return;
    for (const npc of this.zone.space.npcs.near(player, this.widestRange)) {
      if (npc.isWatchful && isAlert(npc) && this.notices(npc, player)) this.setUpon(npc, player);
    }
  }

  private notices(npc: Creature, player: Creature): boolean {
    return npc.wouldAttack(player) && this.sight.notices(npc, player) && this.sight.canGoFor(npc, player);
  }

  private setUpon(npc: Creature, player: Creature): void {
    this.zone.fights.engage(npc, player);
    if (npc.remembers(player)) this.rounds.oweFreeStrikes(npc, player);
  }
}
