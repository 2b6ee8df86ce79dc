import { isBelow } from "../../core/creatures/bands.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Faction } from "../../core/creatures/faction.js";
import type { Needs } from "../../core/needs.js";
import { Signal } from "../../core/signal.js";
import { squaredDistance } from "../../core/space/geometry.js";
import { type FactionReactions, isStirring } from "./reactions.js";
import { isAlert, type Sight } from "./sight.js";

/** What the members of one faction have to look out for in a zone. */
interface Watch {
  faction: Faction;
  /** The players whom it has not met, or would attack, warn or welcome. */
  readonly players: Set<Creature>;
  /** It is hostile to a faction that has been here, or that one is to it. */
  isAtWar: boolean;
}

const isHostileTo = (one: Faction, other: Faction) => isBelow(one.bandAt(one.opinionOfFaction(other)), "unfriendly");

/** Has the members of factions react to whom they see. Among friends and acquaintances, a step costs next to nothing. */
export class Sides {
  /** A faction has its first member here. */
  readonly joined = new Signal<void>();
  /** By faction, for each that has had a member in the zone. */
  private readonly watches = new Map<string, Watch>();
  /** The longest range of any member, or -1. */
  private widestRange = -1;
  private hasWar = false;
  /** The players who are in some watch, and those of them who would get more than a glance. */
  private readonly watched = new Set<Creature>();
  private readonly notorious = new Set<Creature>();

  constructor(
    private readonly zone: Needs<"perception">,
    private readonly sight: Sight,
    private readonly reactions: FactionReactions,
  ) {
    const { kernel, space, population, standings } = zone;
    // Something is in the middle of happening, and that finishes first.
    const meetSoon = (creature: Creature) => void kernel.scheduler.after(0, () => this.meet(creature));
    population.arrived.on((creature) => (creature.isPlayer ? this.review(creature) : this.enlist(creature)));
    population.gone.onLast((player) => player.isPlayer && this.review(player));
    population.revealed.on(meetSoon);
    population.changed.onLast((npc) => {
      if (!npc.faction) return;
      this.enlist(npc);
      if (isAlert(npc)) meetSoon(npc);
    });
    standings.changed.on(({ player, band, was }) => {
      this.review(player);
      if (band !== was) meetSoon(player);
    });
    // Most steps are ruled out before anything of the creature is read but its tile.
    space.moved.on((creature) => {
      if (this.hasWar || (this.watched.size > 0 && space.players.hasAnyAround(creature, this.widestRange)))
        this.meet(creature);
    });
  }

  /** The factions that have had a member here. */
  get present(): Faction[] {
    return [...this.watches.values()].map(({ faction }) => faction);
  }

  /** Whether a member's steps could set off something that one of these players should see at once. */
  mayStir(npc: Creature, range: number): boolean {
    const watch = (this.hasWar || this.notorious.size > 0) && this.watchOf(npc);
    if (!watch) return false;
    const isMoved = (player: Creature) => watch.isAtWar || this.reactions.isMovedBy(npc, player);
    return this.zone.space.players.near(npc, range).some(isMoved);
  }

  /** Enemies who stood side by side while the zone slept take up their fight. */
  wake(): void {
    if (this.hasWar) for (const npc of this.zone.population.npcs.values()) this.meet(npc);
  }

  private watchOf({ faction }: Creature): Watch | undefined {
    return faction && this.watches.get(faction.id);
  }

  private enlist(npc: Creature): void {
    const { faction } = npc;
    if (!faction) return;
    this.widestRange = Math.max(this.widestRange, this.sight.rangeOf(npc));
    if (this.watchOf(npc)?.faction === faction) return;
    this.watches.set(faction.id, { faction, players: new Set(), isAtWar: false });
    const { present } = this;
    for (const watch of this.watches.values())
      watch.isAtWar = present.some((other) => isHostileTo(watch.faction, other) || isHostileTo(other, watch.faction));
    this.hasWar = [...this.watches.values()].some(({ isAtWar }) => isAtWar);
    for (const player of this.zone.population.players.values()) this.review(player);
    this.joined.emit();
  }

  private review(player: Creature): void {
    const { opinions } = player.sheet.story;
    this.watched.delete(player);
    this.notorious.delete(player);
    for (const { faction, players } of this.watches.values()) {
      const isNotorious = player.present && isStirring(player.bandWith(faction)!);
      if (isNotorious) this.notorious.add(player);
      if (isNotorious || (player.present && !opinions.has(faction.id))) {
        players.add(player);
        this.watched.add(player);
      } else players.delete(player);
    }
  }

  private meet(creature: Creature): void {
    const { space } = this.zone;
    if (creature.isPlayer) {
      if (!this.watched.has(creature)) return;
      for (const npc of space.npcs.near(creature, this.widestRange))
        if (this.watchOf(npc)?.players.has(creature)) this.see(npc, creature);
      return;
    }
    const watch = this.watchOf(creature);
    if (!watch) return;
    if (watch.players.size > 0)
      for (const player of space.players.near(creature, this.sight.rangeOf(creature)))
        if (watch.players.has(player)) this.see(creature, player);
    if (!watch.isAtWar) return;
    const others = space.npcs
      .near(creature, this.widestRange)
      .filter(({ faction }) => faction && faction !== creature.faction);
    for (const other of others.sort((a, b) => squaredDistance(creature, a) - squaredDistance(creature, b))) {
      this.see(creature, other);
      this.see(other, creature);
    }
  }

  private see(npc: Creature, other: Creature): void {
    const isNews = other.isPlayer || this.reactions.isMovedBy(npc, other);
    if (!isNews || !this.zone.minds.of(npc)?.isAwake || !this.sight.notices(npc, other)) return;
    if (other.isPlayer) this.zone.standings.meet(other, npc.faction!);
    this.reactions.react(npc, other);
  }
}
