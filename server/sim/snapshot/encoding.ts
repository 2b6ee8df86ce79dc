import { Creature } from "../core/creatures/creature.js";
import { inPages, makers, PAGE, type Reference, recipes, shared, sharedObjects } from "../core/saving.js";
import { Alarm, type Due, type Scheduler } from "../core/scheduler.js";
import type { Spot } from "../core/space/geometry.js";

// JSON for what features save. A value that JSON lacks is an object with one key, which begins with `$`. What is held
// in several places is an entry in a table, and is named by its number.

export type Entry = [sort: "value" | "shared" | "made" | "alarm" | "gone", data: unknown];

const isPlain = (value: unknown) => typeof value === "string" || Number.isFinite(value);

const isSpot = (value: object): value is Spot =>
  "tile" in value && "x" in value && Number(value.tile) >= 0 && Object.keys(value).length === 3;

export class Encoder {
  /** The table, in order. Writing one entry may add more. */
  readonly entries: (() => Entry)[] = [];
  private readonly numbers = new Map<object, number>();

  constructor(
    private readonly scheduler: Scheduler,
    private readonly references: readonly Reference[],
    private readonly recordOf: (gone: Creature) => unknown,
  ) {}

  /** Gives the number of a new entry. `value` is called when its turn comes. */
  add(value: () => unknown): number {
    return this.entries.push(() => ["value", this.encode(value())]) - 1;
  }

  private encode(value: unknown): unknown {
    if (typeof value === "number") return Number.isFinite(value) ? value : { $number: `${value}` };
    if (value === undefined) return { $none: 0 };
    if (value === null || (typeof value !== "object" && typeof value !== "function")) return value;
    if (value instanceof Creature)
      return value.present
        ? { $creature: value.id }
        : this.once(value, "gone", () => this.encode(this.recordOf(value)));
    if (Array.isArray(value) && value.length <= PAGE && value.every(isPlain)) return value;
    if (this.numbers.has(value)) return { $entry: this.numbers.get(value) };
    if (recipes.has(value)) return this.once(value, "made", () => this.encode(recipes.get(value)));
    if (sharedObjects.has(value)) return this.once(value, "shared", () => this.contentsOf(value));
    if (value instanceof Alarm)
      return this.once(value, "alarm", () => this.encode([value.fire, this.scheduler.dueOf(value)]));
    if (Array.isArray(value)) return this.list(value);
    if (isSpot(value)) return { $spot: [value.x, value.y] };
    for (const { name, keyOf, isMadeOnce } of this.references) {
      const key = keyOf(value);
      if (key === undefined) continue;
      const reference = () => ({ $reference: [name, this.encode(key)] });
      return isMadeOnce ? this.once(value, "value", reference) : reference();
    }
    return this.contentsOf(value);
  }

  private contentsOf(value: object): unknown {
    if (value instanceof Map) return { $map: this.list([...value]) };
    if (value instanceof Set) return { $set: this.list([...value]) };
    if (Object.getPrototypeOf(value) !== Object.prototype)
      throw new Error(`a snapshot cannot hold ${typeof value === "function" ? value : value.constructor?.name}`);
    const encoded: Record<string, unknown> = {};
    // A plain loop, since most of a snapshot's time is spent here.
    for (const key in value) {
      const field = value[key as keyof object];
      if (key[0] === "$" || key === "__proto__") return { $object: this.list(Object.entries(value)) };
      if (field !== undefined) encoded[key] = this.encode(field);
    }
    return encoded;
  }

  private list(values: readonly unknown[]): unknown {
    if (values.length <= PAGE) return values.map((value) => this.encode(value));
    return { $pages: inPages(values).map((page) => this.add(() => page)) };
  }

  private once(value: object, sort: Entry[0], data: () => unknown): unknown {
    if (!this.numbers.has(value)) this.numbers.set(value, this.entries.push(() => [sort, data()]) - 1);
    return { $entry: this.numbers.get(value) };
  }
}

export interface DecodingContext {
  /** What a `savable` is given. */
  zone: unknown;
  scheduler: Scheduler;
  references: readonly Reference[];
  creature(id: string): Creature | undefined;
  gone(record: never): Creature;
  spot(x: number, y: number): Spot;
}

export class Decoder {
  private readonly known = new Map<number, unknown>();

  constructor(
    private readonly entries: readonly Entry[],
    private readonly context: DecodingContext,
  ) {}

  entry<Value>(number: number): Value {
    if (!this.known.has(number)) this.known.set(number, this.make(number));
    return this.known.get(number) as Value;
  }

  private make(number: number): unknown {
    const [sort, data] = this.entries[number]!;
    if (sort === "value") return this.decode(data);
    if (sort === "gone") return this.context.gone(this.decode(data));
    if (sort === "made") {
      const [name, args] = this.decode<[string, never[]]>(data);
      // One of its arguments may have led back to it.
      if (this.known.has(number)) return this.known.get(number);
      const made = found(makers.get(name), name)(this.context.zone as never, ...args);
      recipes.set(made, [name, args]);
      return made;
    }
    // These are known before they are filled in, since what they hold may lead back to them.
    const { $map, $set } = data as Record<string, unknown>;
    const thing = sort === "alarm" ? new Alarm(() => {}) : shared($map ? new Map() : $set ? new Set() : {});
    this.known.set(number, thing);
    if (thing instanceof Alarm) {
      const [fire, due] = this.decode<[() => void, Due | undefined]>(data);
      this.context.scheduler.resume(Object.assign(thing, { fire }), due);
    } else if (thing instanceof Map)
      for (const [key, value] of this.decode<[unknown, unknown][]>($map)) thing.set(key, value);
    else if (thing instanceof Set) for (const value of this.decode<unknown[]>($set)) thing.add(value);
    else Object.assign(thing, this.decode(data));
    return thing;
  }

  private decode<Value = never>(data: unknown): Value {
    if (typeof data !== "object" || data === null) return data as Value;
    if (Array.isArray(data)) return data.map((each) => this.decode(each)) as Value;
    const decoded: Record<string, unknown> = {};
    for (const key in data) {
      const field = data[key as keyof object];
      if (key[0] === "$") return this.tagged(key, field) as Value;
      decoded[key] = this.decode(field);
    }
    return decoded as Value;
  }

  private tagged(tag: string, data: never): unknown {
    const { creature, spot, references } = this.context;
    switch (tag) {
      case "$none":
        return undefined;
      case "$number":
        return Number(data);
      case "$creature":
        return found(creature(data), data);
      case "$spot":
        return spot(data[0], data[1]);
      case "$entry":
        return this.entry(data);
      case "$pages":
        return (data as number[]).flatMap((page) => this.entry(page));
      case "$map":
        return new Map(this.decode(data));
      case "$set":
        return new Set(this.decode(data));
      case "$object":
        return Object.fromEntries(this.decode(data));
      default:
        return found(
          references.find(({ name }) => name === data[0]),
          data[0],
        ).find(this.decode(data[1]));
    }
  }
}

function found<Thing>(thing: Thing | undefined, name: string): Thing {
  if (thing === undefined) throw new Error(`it names "${name}", which is unknown`);
  return thing;
}
