import type { Creature, Identity } from "../../core/creatures/creature.js";
import type { Grievance } from "../../core/creatures/grudge.js";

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
