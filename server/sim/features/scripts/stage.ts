import { z } from "zod";
import type { Creature, Identity } from "../../core/creatures/creature.js";
import type { Room } from "../../core/definitions.js";
import type { AllServices } from "../../core/needs.js";
import type { Spot } from "../../core/space/geometry.js";
import type { Assignment, Value } from "../../core/variables.js";
import { seconds } from "../../core/vocabulary.js";
import type { Item } from "../items/item.js";

export type OwnerKind = "creature" | "item" | "place" | "zone";

/** A creature, item, place or zone that has scripts. */
export interface Owner {
  readonly kind: OwnerKind;
  /** For events. */
  readonly id: string;
  readonly name: string;
  /** Stays the same for as long as the thing exists, through doors and reloads. */
  readonly identity: Identity;
  /** The creature itself, or an item's carrier. */
  readonly creature?: Creature;
  readonly item?: Item;
  /** The place, if it is one. */
  readonly room?: Room;
  /** Where it is, or last was. A place is at its middle, and a zone at its start. */
  readonly spot: Spot;
}

export type Holder = Owner | "world";

/** What scripts remember. Keys with a colon are the engine's own. */
export interface Memory {
  read(holder: Holder, key: string): Value | undefined;
  write(holder: Holder, key: string, assignment: Assignment): void;
  erase(holder: Holder, key: string): void;
  entriesOf(holder: Holder): [string, Value][];
}

export interface Destination {
  zone: string;
  spot: Spot;
}

/** What scripts can act on. */
export type Stage = AllServices;

/** What a running script knows. */
export interface Cue {
  readonly stage: Stage;
  readonly owner: Owner;
  /** Whoever set the script off. They may have gone since. */
  readonly cause: Creature | undefined;
  /** In a dry run, someone who is taken to be nowhere near. */
  readonly absent?: Creature;
}

export const scriptRules = {
  randomEvery: seconds.min(1).default(10).describe("About how often the trigger `random` comes."),
  chainDepth: z.int().min(1).max(64).default(16).describe("How deep scripts may set each other off."),
};
