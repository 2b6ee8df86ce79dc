import { Signal } from "../sim/kernel/signal.js";
import type { Variables } from "../sim/kernel/variables.js";

/** The world's variables in one process. Its own changes take effect at once, and others' when it next reads them. */
export class WorldVariables {
  /** Changes made here have been saved, so other processes should read them. */
  readonly saved = new Signal<void>();
  /** For each key, how many changes made here are not saved yet. */
  private readonly unsaved = new Map<string, number>();
  /** The keys that have changed here since a read began, for which its result is out of date. */
  private touched = new Set<string>();
  private reading = Promise.resolve();
  private isReadQueued = false;
  /** The last read passed over a key, which must be read again once it is saved. */
  private hasMissed = false;

  constructor(
    readonly values: Variables,
    private readonly read: () => Promise<Variables>,
  ) {}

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
    if (keys.length === 0) return;
    this.saved.emit();
    if (this.hasMissed) this.refreshSoon();
  }

  /** If the database is away, the next news or the next room tries again. */
  refreshSoon(): void {
    this.refresh().catch(() => {});
  }

  /** Reads never overlap, and many calls during one lead to one more. */
  refresh(): Promise<void> {
    if (this.isReadQueued) return this.reading;
    this.isReadQueued = true;
    const readNow = async () => {
      this.isReadQueued = false;
      this.touched = new Set(this.unsaved.keys());
      const stored = await this.read();
      for (const key of new Set([...stored.keys(), ...this.values.keys()])) {
        if (this.touched.has(key)) continue;
        if (stored.has(key)) this.values.set(key, stored.get(key)!);
        else this.values.delete(key);
      }
      this.hasMissed = this.touched.size > 0;
      if ([...this.touched].some((key) => !this.unsaved.has(key))) this.refreshSoon();
    };
    this.reading = this.reading.then(readNow, readNow);
    return this.reading;
  }
}
