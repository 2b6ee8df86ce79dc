// What features use to put their running state into a snapshot. What they save may hold plain data, maps, sets, spots,
// creatures, anything made by `savable` or marked `shared`, alarms that call a `savable`, and any kind of `Reference`.

/** What a thing's `save` gives, as its `restore` gets it back. */
export type Saved<Thing extends { save(): unknown }> = ReturnType<Thing["save"]>;

export interface Savable {
  save(): unknown;
  restore(saved: never): void;
}

/** Things that a snapshot names by a key, because a feature saves them itself or the content has them. */
export interface Reference {
  readonly name: string;
  /** `find` makes a new thing, so it is called once however many hold that. Its key must not lead back to it. */
  readonly isMadeOnce?: boolean;
  /** Nothing for a value of any other sort. A key may hold whatever a snapshot can. */
  keyOf(value: object): unknown;
  find(key: never): unknown;
}

export const makers = new Map<string, (zone: never, ...args: never[]) => object>();
export const recipes = new WeakMap<object, [maker: string, args: unknown[]]>();
export const sharedObjects = new WeakSet<object>();

/**
 * Wraps a function that makes a callback or a move order, so that a snapshot can make it again from its arguments.
 * `make` is then given the whole zone. It must change nothing, and what it makes must keep no state outside its arguments.
 */
export function savable<Zone, Args extends unknown[], Made extends object>(
  name: string,
  make: (zone: Zone, ...args: Args) => Made,
): (zone: Zone, ...args: Args) => Made {
  makers.set(name, make as never);
  return (zone, ...args) => {
    const made = make(zone, ...args);
    recipes.set(made, [name, args]);
    return made;
  };
}

/** Leaves out what a game's own code has made, which no snapshot can hold. */
export const ifSavable = <Thing extends object>(thing: Thing | undefined) =>
  thing && recipes.has(thing) ? thing : undefined;

/** Marks a plain object, map or set that is held in several places, so that it is restored as one and not as copies. */
export function shared<Thing extends object>(thing: Thing): Thing {
  sharedObjects.add(thing);
  return thing;
}

type Kept = Savable | Map<unknown, unknown> | Set<unknown> | WeakMap<object, unknown> | WeakSet<object>;

/** `save` and `restore` for some parts, in order. Of a weak map or set, it keeps the entries of `holders`. */
export function keep(parts: Record<string, Kept>, holders?: () => object[]): Savable {
  const saveOne = (part: Kept) => {
    if (part instanceof WeakSet) return holders!().filter((holder) => part.has(holder));
    if (!(part instanceof WeakMap)) return "save" in part ? part.save() : part;
    return holders!()
      .filter((holder) => part.has(holder))
      .map((holder) => [holder, part.get(holder)]);
  };
  const restoreOne = (part: Kept, saved: Iterable<never>) => {
    if ("save" in part) return part.restore(saved as never);
    if ("clear" in part) part.clear();
    for (const entry of saved) "add" in part ? part.add(entry) : part.set(entry[0], entry[1]);
  };
  const entries = Object.entries(parts);
  return {
    save: () => Object.fromEntries(entries.map(([name, part]) => [name, saveOne(part)])),
    restore(saved: Record<string, Iterable<never>>) {
      for (const [name, part] of entries) if (saved[name] !== undefined) restoreOne(part, saved[name]);
    },
  };
}

/** The NPCs that a game has given functions after they appeared, which no snapshot can hold. */
export const givenCode = new WeakSet<object>();

/** A longer list is written as several lines, so that no one step takes long. */
export const PAGE = 100;

export const inPages = <Thing>(things: readonly Thing[]): Thing[][] =>
  Array.from({ length: Math.ceil(things.length / PAGE) }, (_, page) => things.slice(page * PAGE, (page + 1) * PAGE));
