import { Signal } from "../../core/signal.js";
import { type Assignment, assigned, type Value, type Variables } from "../../core/variables.js";
import { looseKey } from "../../core/vocabulary.js";
import type { Holder, Memory } from "./stage.js";

/** A person goes from process to process, so their variables are among the world's. */
function sharedKey(holder: Holder, key: string): string | undefined {
  const npc = holder !== "world" && holder.kind === "creature" ? holder.creature : undefined;
  return npc?.lastingId !== undefined && !npc.isPlayer ? `self:${npc.id}:${key}` : undefined;
}

/** Keeps each variable with its holder, so that it goes wherever that is saved. */
export class ScriptMemory implements Memory {
  readonly changed = new Signal<{ holder: Holder; key: string; assignment: Assignment }>();
  /** Of the zone and its places. */
  readonly ofPlaces = new Map<string, Variables>();
  private readonly ofNpcs = new WeakMap<object, Variables>();

  constructor(private readonly ofWorld: Variables) {}

  read(holder: Holder, key: string): Value | undefined {
    const shared = sharedKey(holder, key);
    return shared ? this.ofWorld.get(shared) : this.storeOf(holder).get(key);
  }

  write(holder: Holder, key: string, assignment: Assignment): void {
    const shared = sharedKey(holder, key);
    if (shared) return void this.write("world", shared, assignment);
    const store = this.storeOf(holder);
    const value = assigned(store.get(key), assignment);
    if (value === store.get(key)) return;
    store.set(key, value);
    this.changed.emit({ holder, key, assignment });
  }

  erase(holder: Holder, key: string): void {
    // Other processes learn only of values, and a variable that was never set reads as 0.
    if (this.read(holder, key) === undefined) return;
    if (holder === "world" || sharedKey(holder, key)) this.write(holder, key, { to: 0 });
    else if (this.storeOf(holder).delete(key)) this.changed.emit({ holder, key, assignment: { to: 0 } });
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
