import { isBelow } from "../../core/creatures/bands.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Faction } from "../../core/creatures/faction.js";
import type { Needs } from "../../core/needs.js";
import type { Saved } from "../../core/saving.js";
import { Signal } from "../../core/signal.js";
import { grow, nearest, squaredDistance } from "../../core/space/geometry.js";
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

/** Whether it is looking for a player to attack: any player, or one whom it has fought before. */
const isHunting = (npc: Creature) => npc.isWatchful && isAlert(npc);

/**
 * Has NPCs notice others: a hunter attacks, and a member of a faction reacts. Only a step or a change sets it off, and
 * among friends a step costs next to nothing.
 */
export class Perception {
  /** A faction has its first member here. */
  readonly factionArrived = new Signal<void>();
  /** By faction, for each that has had a member in the zone. */
  private readonly watches = new Map<string, Watch>();
  /** The longest range of any hunter that has been here, and of any member. Each is -1 if there has been none. */
  private hunterRange = -1;
  private memberRange = -1;
  private hasWar = false;
  /** The players who are in some watch, and those of them who would get more than a glance. */
  private readonly watched = new Set<Creature>();
  private readonly notorious = new Set<Creature>();

  constructor(
    private readonly zone: Needs<"perception">,
    private readonly sight: Sight,
    readonly reactions: FactionReactions,
  ) {
    const { kernel, space, population, standings, fights } = zone;
    // Something is in the middle of happening, and that finishes first.
    const lookSoon = (creature: Creature, mayHunt: boolean) =>
      void kernel.scheduler.after(0, () => this.lookAround(creature, mayHunt, true));
    population.arrived.on((creature) => (creature.isPlayer ? this.review(creature) : this.enlist(creature)));
    population.gone.onLast((player) => player.isPlayer && this.review(player));
    population.revealed.on((creature) => lookSoon(creature, true));
    population.changed.onLast((npc) => {
      this.enlist(npc);
      if ((npc.isWatchful || npc.faction) && isAlert(npc)) lookSoon(npc, npc.isWatchful);
    });
    standings.changed.on(({ player, band, was }) => {
      this.review(player);
      if (band !== was) lookSoon(player, false);
    });
    zone.walks.wakeUps.noticeChecks.push((player) => this.hunterRange >= 0 || this.watched.has(player));
    // Most steps are ruled out before anything of the creature is read but its tile.
    space.moved.on((creature) => {
      const mayHunt = this.hunterRange >= 0;
      const mayMeet = this.hasWar || (this.watched.size > 0 && space.players.hasAnyAround(creature, this.memberRange));
      if (mayHunt || mayMeet) this.lookAround(creature, mayHunt, mayMeet);
    });
    space.tilesChanged.on(({ box, hasOpened }) => {
      const range = Math.ceil(Math.max(this.hunterRange, this.memberRange));
      if (!hasOpened || range < 0) return;
      for (const creature of space.within(grow(box, range)))
        if (creature.isPlayer || this.hasWar) this.lookAround(creature, this.hunterRange >= 0, true);
    });
    fights.clashed.on(({ attacker, defender }) => {
      if (attacker.isPlayer) defender.remember(attacker);
      if (defender.isPlayer) attacker.remember(defender);
    });
  }

  /** Those that have had a member here. */
  get factions(): Faction[] {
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
    if (this.hasWar) for (const npc of this.zone.population.npcs.values()) this.lookAround(npc, false, true);
  }

  save() {
    const { hunterRange, memberRange, watches } = this;
    return { hunterRange, memberRange, factions: [...watches.keys()] };
  }

  restore({ hunterRange, memberRange, factions }: Saved<Perception>): void {
    const { content } = this.zone;
    Object.assign(this, { hunterRange, memberRange });
    for (const id of factions) {
      const faction = content.factions.get(content.renames.idOf("factions", id));
      if (faction) this.addWatch(faction);
    }
  }

  private watchOf({ faction }: Creature): Watch | undefined {
    return faction && this.watches.get(faction.id);
  }

  private enlist(npc: Creature): void {
    const { faction } = npc;
    if (npc.isWatchful && this.hunterRange < 0) this.zone.walks.wakeUps.endQuietOfPlayers();
    if (npc.isWatchful) this.hunterRange = Math.max(this.hunterRange, this.sight.rangeOf(npc));
    if (!faction) return;
    this.memberRange = Math.max(this.memberRange, this.sight.rangeOf(npc));
    if (this.watchOf(npc)?.faction !== faction) this.addWatch(faction);
  }

  private addWatch(faction: Faction): void {
    this.watches.set(faction.id, { faction, players: new Set(), isAtWar: false });
    const { factions } = this;
    for (const watch of this.watches.values())
      watch.isAtWar = factions.some((other) => isHostileTo(watch.faction, other) || isHostileTo(other, watch.faction));
    this.hasWar = [...this.watches.values()].some(({ isAtWar }) => isAtWar);
    for (const player of this.zone.population.players.values()) this.review(player);
    this.factionArrived.emit();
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
        this.zone.walks.wakeUps.endQuiet(player);
      } else players.delete(player);
    }
  }

  /** Hunters act before members do, so that an NPC that is both attacks with no warning. */
  private lookAround(creature: Creature, mayHunt: boolean, mayMeet: boolean): void {
    if (creature.isPlayer) this.beSeen(creature, mayHunt, mayMeet && this.watched.has(creature));
    else this.look(creature, mayHunt && isHunting(creature), mayMeet ? this.watchOf(creature) : undefined);
  }

  private beSeen(player: Creature, mayHunt: boolean, isWatched: boolean): void {
    const range = Math.max(mayHunt ? this.hunterRange : -1, isWatched ? this.memberRange : -1);
    if (range < 0) return;
    const npcs = this.zone.space.npcs.near(player, range);
    if (mayHunt) for (const npc of npcs) if (isHunting(npc) && this.isPrey(npc, player)) this.attack(npc, player);
    if (isWatched) for (const npc of npcs) if (this.watchOf(npc)?.players.has(player)) this.meet(npc, player);
  }

  private look(npc: Creature, isHunter: boolean, watch: Watch | undefined): void {
    const { space } = this.zone;
    if (isHunter || watch?.players.size) {
      const players = space.players.near(npc, this.sight.rangeOf(npc));
      const isPrey = (player: Creature) => this.isPrey(npc, player);
      const prey = isHunter && nearest(npc, players.filter(isPrey));
      if (prey) this.attack(npc, prey);
      for (const player of players) if (watch?.players.has(player)) this.meet(npc, player);
    }
    if (!watch?.isAtWar) return;
    const others = space.npcs.near(npc, this.memberRange).filter(({ faction }) => faction && faction !== npc.faction);
    for (const other of others.sort((a, b) => squaredDistance(npc, a) - squaredDistance(npc, b))) {
      this.meet(npc, other);
      this.meet(other, npc);
    }
  }

  private isPrey(npc: Creature, player: Creature): boolean {
    return npc.wouldAttack(player) && this.sight.notices(npc, player) && this.sight.canGoFor(npc, player);
  }

  private attack(npc: Creature, player: Creature): void {
    this.zone.fights.engage(npc, player);
    if (npc.remembers(player)) this.zone.rounds.oweFreeStrikes(npc, player);
  }

  private meet(npc: Creature, other: Creature): void {
    const isNews = other.isPlayer || this.reactions.isMovedBy(npc, other);
    if (!isNews || !this.zone.minds.of(npc)?.isAwake || !this.sight.notices(npc, other)) return;
    if (other.isPlayer) this.zone.standings.meet(other, npc.faction!);
    this.reactions.react(npc, other);
  }
}
