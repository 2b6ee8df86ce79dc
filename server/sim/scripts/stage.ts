import type { Creature, Identity } from "../body/creature.js";
import type { Rounds } from "../combat/rounds.js";
import type { Scene } from "../commands/command.js";
import type { Item } from "../items/item.js";
import type { Day } from "../kernel/day.js";
import type { Signal } from "../kernel/signal.js";
import type { Assignment, Value } from "../kernel/variables.js";
import type { Area } from "../space/area.js";
import type { Spot } from "../space/geometry.js";
import type { ScriptRules } from "./rules.js";

export type OwnerKind = "creature" | "item" | "place" | "zone";

/** A named place. A tile's room is the smallest one that holds it, and with none it is the zone. */
export interface Room {
  readonly name: string;
  readonly area: Area;
}

/** Whatever has scripts. */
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

/** How words find out who and what is where. */
export interface Locating {
  /** False if the whole zone is one room. */
  readonly hasRooms: boolean;
  readonly zone: Owner;
  /** For no room, the zone. */
  ownerOfRoom(room: Room | undefined): Owner;
  roomAt(tile: number): Room | undefined;
  roomOf(owner: Owner): Room | undefined;
  /** Whether a spot is in an owner's room. A place holds all of its tiles, and a zone all of its own. */
  surrounds(owner: Owner, spot: Spot): boolean;
  /** Whether someone would notice what happens at a spot: in view in their own room, or close by and in sight. */
  notices(from: Spot, spot: Spot): boolean;
  creaturesOn(area: Area): Creature[];
  /** A creature and the items that it carries, if they have scripts. */
  ownersOf(creature: Creature): Owner[];
  /** The creatures and items in a room. */
  ownersIn(room: Room | undefined): Owner[];
  /** The creatures and items that would notice something at a spot, the places that hold it, and the zone. */
  ownersAround(spot: Spot): Owner[];
  /** The places with scripts that hold a spot. */
  placesAt(spot: Spot): Owner[];
  everyOwner(): Owner[];
  /** The owner as it is now, or nothing if it has died or gone. */
  refresh(owner: Owner): Owner | undefined;
}

/** What scripts can act on. */
export interface Stage extends Scene {
  readonly id: string;
  readonly rounds: Rounds;
  readonly day: Day;
  readonly scriptRules: ScriptRules;
  readonly locator: Locating;
  readonly memory: Memory;
  /** A script has destroyed an NPC or an item. */
  readonly destroyed: Signal<Owner>;
  readonly signalled: Signal<{ name: string; cause?: Creature; to?: Creature }>;
  /** Every value that content gives a trigger. */
  valuesOf(trigger: string): readonly unknown[];
  /** Reads `[x, y]`, `place` or `zone/place`. Throws if there is no such place. */
  locate(where: string | readonly [number, number]): Destination;
  /** Takes a player to another zone. */
  send(player: Creature, to: Destination): void;
}

/** What a running script knows. */
export interface Cue {
  readonly stage: Stage;
  readonly owner: Owner;
  /** Whoever set the script off. They may have gone since. */
  readonly cause: Creature | undefined;
  /** In a dry run, someone who is taken to be nowhere near. */
  readonly absent?: Creature;
}
