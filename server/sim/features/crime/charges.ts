import { MAX_OPINION } from "../../core/creatures/bands.js";
import type { Creature, Identity } from "../../core/creatures/creature.js";
import { addPardon, type Grievance, NO_FACTION, pardonsOf } from "../../core/creatures/grudge.js";
import type { Needs } from "../../core/needs.js";
import type { Saved } from "../../core/saving.js";
import { Signal } from "../../core/signal.js";
import type { Crime, Offence, OpinionChange } from "../factions/standings.js";

/** A player's variable, which holds their charges as JSON. */
const KEY = "law:charges";

/** All the open crimes of one kind against one side. It is saved, so only optional keys may be added. */
export interface Charge {
  readonly side: string;
  /** `fighting` is a grudge with no known crime behind it. */
  readonly crime: Crime | "fighting";
  /** The name of the latest. */
  victim: string;
  count: number;
  /** The worth of what was stolen, in copper. */
  loot: number;
  /** What the faction thought of them before. */
  opinion?: number;
}

/** What players are wanted for, who bears them a grudge, and how both end. */
export class Charges {
  /** A player's charges, or the grudges against them, may have changed. */
  readonly changed = new Signal<Creature>();
  private bearers = new Map<Identity, Set<Creature>>();
  /** The grudges of each NPC that are in `bearers`. */
  private readonly indexed = new WeakMap<Creature, Creature["grudges"]>();

  constructor(private readonly zone: Needs<"crime">) {
    const { population, standings } = zone;
    for (const signal of [population.arrived, population.changed, population.gone]) signal.on((npc) => this.index(npc));
    standings.changed.on((change) => this.weighAmends(change));
  }

  /** The index is saved, because its order decides which accuser acts first. */
  save() {
    const npcs = new Set([...this.bearers.values()].flatMap((bearers) => [...bearers]));
    const stale = [...npcs].filter((npc) => this.indexed.get(npc) !== npc.grudges);
    return { bearers: this.bearers, stale: new Map(stale.map((npc) => [npc, this.indexed.get(npc)!])) };
  }

  restore({ bearers, stale }: Saved<Charges>): void {
    this.bearers = bearers;
    for (const npcs of bearers.values()) for (const npc of npcs) this.indexed.set(npc, stale.get(npc) ?? npc.grudges);
  }

  /** The NPCs of this zone that have something against a player. */
  accusersOf(player: Creature): Creature[] {
    return [...(this.bearers.get(player.identity) ?? [])].filter((npc) => npc.remembers(player));
  }

  /** A player's saved charges, and one more for each other faction that has a grudge here which a fine could end. */
  of(player: Creature): Charge[] {
    const { fights, npcMemory } = this.zone;
    const charges = this.recordOf(player);
    for (const npc of this.accusersOf(player)) {
      if (!npc.isCivilTo(player) || (!npc.traits.isGuard && fights.areEnemies(npc, player))) continue;
      for (const { side = NO_FACTION } of npc.grudgesAgainst(player)) {
        // Whoever joins in over a crime against another side has no charge of their own to add.
        if (charges.some((charge) => charge.side === side || side === npc.side)) continue;
        const rumour = npcMemory.rumoursOf(npc).findLast(({ culprit }) => culprit?.identity === player.identity);
        charges.push({
          side,
          crime: rumour?.crime ?? "fighting",
          victim: rumour?.victim ?? npc.name,
          count: 1,
          loot: 0,
        });
      }
    }
    return charges;
  }

  /** Adds a charge. Call it before the opinion changes. An assault that becomes a murder is charged once. */
  press(player: Creature, offence: Offence, victim: Creature, side: string): void {
    const { crime, charged, loot = 0 } = offence;
    if (charged?.crime === crime) return;
    const charges = this.recordOf(player);
    const grievance: Grievance = { side, pardons: pardonsOf(player, side) };
    const find = (wanted: Crime) => charges.find((charge) => charge.side === side && charge.crime === wanted);
    const lesser = charged?.grievance.pardons === grievance.pardons ? find(charged.crime) : undefined;
    if (lesser) lesser.count--;
    if (!find(crime)) {
      const opinion = lesser?.opinion ?? this.zone.standings.factions.get(side)?.opinionIn(player.sheet.story.opinions);
      charges.push({ side, crime, victim: victim.name, count: 0, loot: 0, opinion });
    }
    const charge = find(crime)!;
    Object.assign(charge, { victim: victim.name, count: charge.count + 1, loot: charge.loot + loot });
    offence.charged = { crime, grievance };
    this.keep(player, charges);
  }

  /** Closes every crime against these sides, and ends their grudges and their fights with the player. */
  pardon(player: Creature, sides: readonly string[]): void {
    const { kernel, fights } = this.zone;
    const wanted = new Set(this.of(player).map(({ side }) => side));
    const pardoning = new Set(sides);
    // With the last charge go the grudges of all who only took part: witnesses, allies, and victims with no faction.
    if (wanted.size > 0 && [...wanted].every((side) => pardoning.has(side))) {
      pardoning.add(NO_FACTION);
      for (const npc of this.accusersOf(player)) if (npc.isCivilTo(player)) pardoning.add(npc.side!);
    }
    for (const side of pardoning) addPardon(player, side);
    const left = this.recordOf(player).filter(({ side }) => !pardoning.has(side));
    this.keep(player, left);
    for (const side of wanted)
      if (pardoning.has(side))
        kernel.events.emit("told", player, { text: `You are no longer wanted by ${this.nameOf(side)}.` });
    kernel.scheduler.after(0, () => {
      for (const npc of fights.enemiesOf(player))
        if (pardoning.has(npc.side!) && npc.isCivilTo(player) && !npc.remembers(player)) fights.part(npc, player);
    });
  }

  nameOf(side: string): string {
    return this.zone.standings.factions.get(side)?.name ?? "the law";
  }

  /** The opinion at which a faction pardons a player: what it was before their crimes, or else a good band. */
  amendsAt(player: Creature, side: string, from?: number): number | undefined {
    const faction = this.zone.standings.factions.get(side);
    if (!faction) return undefined;
    const now = from ?? faction.opinionIn(player.sheet.story.opinions);
    const earlier = this.recordOf(player).flatMap((charge) => (charge.side === side ? (charge.opinion ?? []) : []));
    const justAbove = Math.min(Math.floor(now) + 1, MAX_OPINION);
    if (earlier.length > 0)
      return Math.min(Math.max(...earlier, justAbove), faction.nextBandAt(now, "friendly") ?? MAX_OPINION);
    return ["friendly", "hero"].includes(faction.bandAt(now)) ? justAbove : faction.nextBandAt(now, "unfriendly");
  }

  /** Pardons a player whose standing has risen far enough. That also ends grudges in other zones. */
  private weighAmends({ player, faction, before, band, was }: OpinionChange): void {
    const opinion = faction.opinionIn(player.sheet.story.opinions);
    if (opinion <= before || opinion < this.amendsAt(player, faction.id, before)!) return;
    if (band !== was || this.of(player).some(({ side }) => side === faction.id)) this.pardon(player, [faction.id]);
  }

  private recordOf({ sheet }: Creature): Charge[] {
    return JSON.parse(`${sheet.story.variables.get(KEY) ?? "[]"}`);
  }

  private keep(player: Creature, charges: readonly Charge[]): void {
    const { variables } = player.sheet.story;
    const open = charges.filter(({ count }) => count > 0);
    if (open.length > 0) variables.set(KEY, JSON.stringify(open));
    else variables.delete(KEY);
    this.changed.emit(player);
  }

  private index(npc: Creature): void {
    const indexed = this.indexed.get(npc);
    if (!indexed && npc.grudges.length === 0) return;
    if (indexed !== npc.grudges || !npc.present) {
      for (const { identity } of indexed ?? []) {
        this.bearers.get(identity)?.delete(npc);
        if (this.bearers.get(identity)?.size === 0) this.bearers.delete(identity);
      }
      for (const { identity } of npc.present ? npc.grudges : [])
        this.bearers.set(identity, (this.bearers.get(identity) ?? new Set()).add(npc));
      this.indexed.set(npc, npc.present ? npc.grudges : []);
    }
    for (const { identity } of [...(indexed ?? []), ...npc.grudges]) {
      const player = this.zone.population.playerWith(identity);
      if (player) this.changed.emit(player);
    }
  }
}
