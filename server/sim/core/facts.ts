import { Signal } from "./signal.js";
import type { Spot } from "./space/geometry.js";

/** One sort of thing that outlasts a crash. Its records are plain JSON, and a change to their shape needs a migration. */
export interface FactKind<Entry> {
  /** The names of all that it has now. */
  names(): Iterable<string>;
  /** Empty if there is nothing to keep. */
  save(name: string): Entry[];
  /** Called before the zone first wakes. The content may have been edited since. */
  restore(name: string, entries: Entry[]): void;
}

/**
 * What a player could farm or miss if a crash forgot it, such as loot, stock and deaths. Each fact stands alone, so a
 * host writes only those that have changed. Its key is its kind and its name, as in `tile 3 4`.
 */
export class Facts {
  /** `spot` is where players can see the change, if anywhere. */
  readonly changed = new Signal<{ key: string; spot?: Spot }>();
  /** Renames or a new map may have changed any fact, and its key. */
  readonly allChanged = new Signal<void>();
  private readonly kinds = new Map<string, FactKind<never>>();

  /** Gives the function to call when a fact of this kind has changed. */
  define<Entry>(kind: string, definition: FactKind<Entry>): (name: string, spot?: Spot) => void {
    this.kinds.set(kind, definition as FactKind<never>);
    return (name, spot) => this.changed.emit({ key: `${kind} ${name}`, spot });
  }

  keys(): string[] {
    return [...this.kinds].flatMap(([kind, { names }]) => Array.from(names(), (name) => `${kind} ${name}`));
  }

  save(key: string): unknown[] {
    const [kind, name] = this.split(key);
    return kind.save(name);
  }

  restore(key: string, entries: unknown[]): void {
    const [kind, name] = this.split(key);
    kind.restore(name, entries as never[]);
  }

  private split(key: string): [FactKind<never>, string] {
    const space = key.indexOf(" ");
    const kind = this.kinds.get(key.slice(0, space));
    if (!kind) throw new Error(`no feature keeps "${key}"`);
    return [kind, key.slice(space + 1)];
  }
}

interface Part<Holder, Saved> {
  /** Plain JSON, or nothing if the holder is as it was made. */
  save(holder: Holder): Saved | undefined;
  restore(holder: Holder, saved: Saved): void;
}

/** What features add to the record of an NPC or of its spawn. */
export class RecordParts<Holder> {
  private readonly parts = new Map<string, Part<Holder, never>>();

  add<Saved>(name: string, part: Part<Holder, Saved>): void {
    this.parts.set(name, part as Part<Holder, never>);
  }

  save(holder: Holder): Record<string, unknown> | undefined {
    let record: Record<string, unknown> | undefined;
    for (const [name, part] of this.parts) {
      const saved = part.save(holder);
      if (saved !== undefined) record = { ...record, [name]: saved };
    }
    return record;
  }

  restore(holder: Holder, record: Record<string, unknown> | undefined): void {
    for (const [name, part] of record ? this.parts : [])
      if (record![name] !== undefined) part.restore(holder, record![name] as never);
  }
}
