import { Signal } from "../../core/signal.js";
import {
  type Change,
  type Check,
  changed,
  exactly,
  type Reading,
  type Value,
  type Variables,
} from "../../core/variables.js";
import { looseKey } from "../../core/vocabulary.js";
import type { Holder, Memory } from "./stage.js";

/** A person goes from process to process, so their variables are among the world's. */
function sharedKey(holder: Holder, key: string): string | undefined {
  const npc = holder !== "world" && holder.kind === "creature" ? holder.creature : undefined;
  return npc?.lastingId !== undefined && !npc.isPlayer ? `self:${npc.id}:${key}` : undefined;
}

/** Keeps each variable with its holder, so that it goes wherever that is saved. */
export class ScriptMemory implements Memory {
  readonly changed = new Signal<{ holder: Holder; key: string; change: Change; before: Value | undefined }>();
  /** Something has been decided by a variable of the world. */
  readonly tested = new Signal<{ key: string; reading: Reading }>();
  /** What the zone has just done must not be saved, unless the saved variable of the world passes this. */
  readonly required = new Signal<{ key: string; check: Check }>();
  /** Whether it is known how the latest `swap` of a key went. A host that shares its world replaces this. */
  isConfirmed = (_key: string) => true;
  /** Of the zone and its places. */
  readonly ofPlaces = new Map<string, Variables>();
  private readonly ofNpcs = new WeakMap<object, Variables>();

  constructor(private readonly ofWorld: Variables) {}

  /** Give a `reading` when the value decides something. Two processes cannot then both test it and change it. */
  read(holder: Holder, key: string, reading?: Reading): Value | undefined {
    const shared = sharedKey(holder, key);
    if (shared) return this.read("world", shared, reading ?? exactly);
    if (reading && holder === "world") this.tested.emit({ key, reading });
    return this.storeOf(holder).get(key);
  }

  write(holder: Holder, key: string, change: Change): void {
    const shared = sharedKey(holder, key);
    if (shared) return void this.write("world", shared, change);
    const store = this.storeOf(holder);
    const [before, value] = [store.get(key), changed(store.get(key), change)];
    if (value === before) return;
    if (value === undefined) store.delete(key);
    else store.set(key, value);
    this.changed.emit({ holder, key, change, before });
  }

  erase(holder: Holder, key: string): void {
    this.write(holder, key, { to: undefined });
  }

  /** Sets a variable of the world. If another process has changed it first, it soon has that one's value instead. */
  swap(key: string, to: Value | undefined): void {
    this.write("world", key, { from: this.ofWorld.get(key), to });
  }

  /** All that one holder has, the engine's own keys among them. */
  entriesOf(holder: Holder): [string, Value][] {
    const prefix = sharedKey(holder, "");
    if (!prefix) return [...this.storeOf(holder)];
    return [...this.ofWorld].flatMap(([key, value]) =>
      key.startsWith(prefix) ? [[key.slice(prefix.length), value]] : [],
    );
  }

  private storeOf(holder: Holder): Variables {
    if (holder === "world") return this.ofWorld;
    const { item, creature } = holder;
    if (item) {
      item.variables ??= new Map();
      return item.variables;
    }
    if (creature?.isPlayer) return creature.sheet.story.variables;
    if (creature) return this.ofNpcs.get(creature) ?? this.ofNpcs.set(creature, new Map()).get(creature)!;
    const name = placeKey(holder);
    return this.ofPlaces.get(name) ?? this.ofPlaces.set(name, new Map()).get(name)!;
  }
}

/** "" for the zone. */
export const placeKey = ({ room }: Exclude<Holder, "world">) => (room ? looseKey(room.name) : "");
