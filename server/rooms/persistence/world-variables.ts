import { Signal } from "../../sim/core/signal.js";
import { announceChange, type Variables } from "../../sim/core/variables.js";

/** The world's variables in one process. Its own changes take effect at once, and others' when it next reads them. */
export class WorldVariables {
  readonly values: Variables = new Map();
  /** Changes made here have been saved, so other processes should read these keys. */
  readonly saved = new Signal<string[]>();
  /** For each key, how many changes made here are not saved yet. */
  private readonly unsaved = new Map<string, number>();
  /** The keys that have changed here since a read began, for which its result is out of date. */
  private touched = new Set<string>();
  /** Those that a read passed over, and that must be read again once they are saved. */
  private readonly missed = new Set<string>();
  /** What the next read is for. */
  private wanted?: Set<string> | "all";
  private reading = Promise.resolve();
  private preparation?: () => Promise<string[]>;

  constructor(private readonly read: (keys?: string[]) => Promise<Variables>) {}

  noteChange(key: string): void {
    this.unsaved.set(key, (this.unsaved.get(key) ?? 0) + 1);
    this.touched.add(key);
  }

  /** Call once for each change, when it has been saved or never will be. */
  noteSettled(keys: readonly string[]): void {
    for (const key of keys) {
      const left = this.unsaved.get(key)! - 1;
      if (left > 0) this.unsaved.set(key, left);
      else this.unsaved.delete(key);
    }
    if (keys.length > 0) this.saved.emit([...new Set(keys)]);
    this.readMissed();
  }

  /** If the database is away, the keys are read with the next that are asked for. */
  refreshSoon(keys?: readonly string[]): void {
    this.refresh(keys).catch(() => {
      for (const key of keys ?? []) this.missed.add(key);
    });
  }

  /** Has the stored variables rewritten before the next read, which is of them all. `rewrite` gives the keys that it changed. */
  rewriteSoon(rewrite: () => Promise<string[]>): void {
    this.preparation = rewrite;
    this.refreshSoon();
  }

  /** Reads some keys, or all. Reads never overlap, and many calls during one lead to one more. */
  refresh(keys?: readonly string[]): Promise<void> {
    const queued = this.wanted;
    this.wanted = keys && queued !== "all" ? new Set([...(queued ?? []), ...keys]) : "all";
    const readNow = () => this.readWanted();
    if (!queued) this.reading = this.reading.then(readNow, readNow);
    return this.reading;
  }

  private async readWanted(): Promise<void> {
    const { preparation } = this;
    const keys = this.wanted === "all" || preparation ? undefined : [...this.wanted!];
    this.wanted = undefined;
    if (preparation) {
      const rewritten = await preparation();
      if (this.preparation === preparation) this.preparation = undefined;
      if (rewritten.length > 0) this.saved.emit(rewritten);
    }
    this.touched = new Set(this.unsaved.keys());
    const stored = await this.read(keys);
    // What was read is under ids that have changed meanwhile, and another read is due.
    if (this.preparation) return;
    for (const key of keys ?? new Set([...stored.keys(), ...this.values.keys()])) {
      const value = stored.get(key);
      if (this.touched.has(key)) this.missed.add(key);
      else if (value !== this.values.get(key)) {
        if (value === undefined) this.values.delete(key);
        else this.values.set(key, value);
        announceChange(this.values, key);
      }
    }
    this.readMissed();
  }

  private readMissed(): void {
    const keys = [...this.missed].filter((key) => !this.unsaved.has(key));
    for (const key of keys) this.missed.delete(key);
    if (keys.length > 0) this.refreshSoon(keys);
  }
}
