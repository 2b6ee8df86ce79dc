import { z } from "zod";
import { type Band, MAX_OPINION } from "../../core/creatures/bands.js";
import type { Creature, Identity } from "../../core/creatures/creature.js";
import type { Faction } from "../../core/creatures/faction.js";
import type { Grievance } from "../../core/creatures/grudge.js";
import type { Needs } from "../../core/needs.js";
import { Signal } from "../../core/signal.js";

export const CRIMES = ["murder", "assault", "theft"] as const;
export type Crime = (typeof CRIMES)[number];

/** A player as NPCs remember them, wherever they are now. */
export interface Acquaintance {
  readonly identity: Identity;
  readonly name: string;
}

export const acquaintanceOf = ({ identity, name }: Acquaintance): Acquaintance => ({ identity, name });

/** A crime as it really happened. NPCs know only rumours of it. */
export interface Offence {
  readonly id: string;
  crime: Crime;
  readonly culprit: Acquaintance;
  /** What it will cost with the victim's faction, once someone knows who did it. */
  unpaid: number;
  isExposed: boolean;
  /** What the culprit has been charged with, and by whom. */
  charged?: { crime: Crime; grievance: Grievance };
  /** The worth of what was stolen, in copper. */
  loot?: number;
  /** When someone first saw it, or the body. Its rumours date from then. */
  knownAt?: number;
}

/** What an NPC knows of a crime. */
export interface Rumour {
  /** The same for all who know of that crime. */
  readonly id: string;
  readonly crime: Crime;
  readonly victim: string;
  readonly victimId?: string;
  /** Absent unless someone saw who did it. */
  readonly culprit?: Acquaintance;
  /** It comes with the culprit, but older saves lack it. */
  readonly grievance?: Grievance;
  readonly time: number;
  readonly wasSeen: boolean;
}

/** A rumour from an older save is taken to be about the side of whoever knows it. */
export const grievanceIn = ({ grievance }: Rumour, { side }: Creature): Grievance => grievance ?? { side, pardons: 0 };

export const hearsayOf = (rumour: Rumour): Rumour => ({ ...rumour, wasSeen: false });

/** Whether a person was its victim, in this life or an earlier one. */
export const isAbout = ({ lastingId }: Creature, { victimId }: Rumour) =>
  lastingId !== undefined && lastingId === victimId;

export const standingRules = {
  spillover: z
    .number()
    .min(0)
    .max(100)
    .default(50)
    .describe("The percentage of a change of opinion that a faction's best friends share, and worst enemies reverse."),
};

export interface OpinionChange {
  player: Creature;
  faction: Faction;
  band: Band;
  was: Band;
  /** The opinion before. */
  before: number;
}

/** What factions think of players. */
export class Standings {
  /** Each may add sentences to what `standing` tells a player. */
  readonly remarks: ((player: Creature) => string[])[] = [];
  readonly changed = new Signal<OpinionChange>();

  constructor(private readonly zone: Needs<"factions">) {}

  get factions(): ReadonlyMap<string, Faction> {
    return this.zone.content.factions;
  }

  /** With each faction that knows the player. */
  of(player: Creature): { faction: Faction; opinion: number; band: Band }[] {
    return [...player.sheet.story.opinions].flatMap(([id, opinion]) => {
      const faction = this.factions.get(id);
      return faction ? [{ faction, opinion: Math.floor(opinion), band: faction.bandAt(opinion) }] : [];
    });
  }

  /** The faction records its default, unless it knows the player already. */
  meet(player: Creature, faction: Faction): void {
    if (!player.sheet.story.opinions.has(faction.id)) this.shift(player, faction, 0);
  }

  change(player: Creature, faction: Faction, amount: number): void {
    if (player.isPlayer) for (const [each, share] of this.spread(faction, amount)) this.shift(player, each, share);
  }

  /** Every other faction follows a change in proportion to what it thinks of this one. That goes no further. */
  spread(faction: Faction, amount: number): [Faction, number][] {
    const shares: [Faction, number][] = [[faction, amount]];
    for (const other of this.factions.values()) {
      const share = (other.opinionOfFaction(faction) / MAX_OPINION) * (this.zone.rules.spillover / 100);
      if (other.id !== faction.id) shares.push([other, amount * share]);
    }
    return shares.filter(([, share]) => share !== 0);
  }

  /** Changes one faction's opinion alone. */
  shift(player: Creature, faction: Faction, amount: number): void {
    const { opinions } = player.sheet.story;
    const before = faction.opinionIn(opinions);
    // Fractions are kept, so that many small gifts count as one large one does.
    const after = Math.max(-MAX_OPINION, Math.min(MAX_OPINION, Math.round((before + amount) * 1e6) / 1e6));
    if (after === opinions.get(faction.id)) return;
    opinions.set(faction.id, after);
    const [was, band] = [faction.bandAt(before), faction.bandAt(after)];
    const opinion = Math.floor(after);
    const change = opinion - Math.floor(before);
    this.zone.kernel.events.emit("judged", player, {
      faction: faction.id,
      name: faction.name,
      change,
      opinion,
      band,
      was,
    });
    this.changed.emit({ player, faction, band, was, before });
  }
}
