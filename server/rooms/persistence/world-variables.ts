import { Signal } from "../../sim/core/signal.js";
import { announceChange, type Change, type Check, type Value, type Variables } from "../../sim/core/variables.js";
import type { Commit } from "../../store/zone-save.js";

/** What one commit does to the world's variables. */
export class Batch {
  readonly steps: Commit["assignments"] = [];
  /** Those of other zones in this process that must be written first. */
  readonly earlier: Promise<void>[] = [];
  /** The keys whose swaps a zone may be waiting to hear of. */
  readonly swapped = new Set<string>();
  settle!: () => void;
  /** Resolves when it has been saved, or never will be. */
  readonly settled = new Promise<void>((resolve) => {
    this.settle = resolve;
  });

  /** `close` makes the zone put it into a commit now, unless it has. */
  constructor(readonly close: () => void) {}
}

/**
 * The world's variables in one process. Its own changes take effect at once, and are saved in the order in which they
 * were made. Others' take effect when it next reads them.
 */
export class WorldVariables {
  readonly values: Variables = new Map();
  /** Changes made here have been saved, so other processes should read these keys. */
  readonly saved = new Signal<string[]>();
  /** For each key, the unsaved batches that have it, and whether each only adds to it. */
  private readonly unsaved = new Map<string, Map<Batch, boolean>>();
  /** The keys that have changed here since a read began, for which its result is out of date. */
  private touched = new Set<string>();
  /** Those that a read passed over, and that must be read again once they are saved. */
  private readonly missed = new Set<string>();
  /** What the next read is for. */
  private wanted?: Set<string> | "all";
  private reading = Promise.resolve();
  private preparation?: () => Promise<string[]>;

  constructor(
    private readonly read: (keys?: string[]) => Promise<Variables>,
    /** Whether other processes may change them. If not, `values` is always right, and nothing needs checking. */
    readonly isShared: boolean,
  ) {}

  isSaved(key: string): boolean {
    return !this.unsaved.has(key);
  }

  /** `batch` must not be in a commit yet. */
  add(batch: Batch, key: string, step: Change | Check): void {
    // While ids are being renamed, the saved keys and values are not those that zones see.
    const canCompare = this.isShared && !this.preparation;
    if ("holds" in step && !canCompare) return;
    const batches = this.unsaved.get(key) ?? new Map<Batch, boolean>();
    const isAddition = "add" in step;
    for (const [other, onlyAdds] of [...batches]) {
      if (other === batch || (isAddition && onlyAdds) || batch.earlier.includes(other.settled)) continue;
      // A batch waits only for closed ones, so no two wait for each other.
      other.close();
      batch.earlier.push(other.settled);
    }
    batch.steps.push([key, "from" in step && !canCompare ? ({ to: step.to } as Change) : step]);
    if ("from" in step && this.isShared) batch.swapped.add(key);
    this.unsaved.set(key, batches.set(batch, isAddition && (batches.get(batch) ?? true)));
    this.touched.add(key);
  }

  /** `stored` is what the batch left in the database. Without it, the batch will never be saved. */
  settle(batch: Batch, stored: Variables | undefined): void {
    batch.settle();
    const keys = [...new Set(batch.steps.map(([key]) => key))];
    for (const key of keys) {
      const batches = this.unsaved.get(key)!;
      if (batches.delete(batch) && batches.size === 0) this.unsaved.delete(key);
      if (!stored) this.missed.add(key);
    }
    if (stored && keys.length > 0) {
      this.confirmSwaps(batch, stored);
      this.saved.emit(keys);
    }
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
      else if (value !== this.values.get(key)) this.adopt(key, value);
    }
    this.readMissed();
  }

  private confirmSwaps(batch: Batch, stored: Variables): void {
    const swapped = [...batch.swapped].filter((key) => this.isSaved(key));
    // A swap that failed shows that news has been missed, perhaps of other keys too.
    if (swapped.some((key) => stored.get(key) !== this.values.get(key))) this.refreshSoon();
    for (const key of swapped) this.adopt(key, stored.get(key));
  }

  private adopt(key: string, value: Value | undefined): void {
    if (value === undefined) this.values.delete(key);
    else this.values.set(key, value);
    announceChange(this.values, key);
  }

  private readMissed(): void {
    const keys = [...this.missed].filter((key) => this.isSaved(key));
    for (const key of keys) this.missed.delete(key);
    if (keys.length > 0) this.refreshSoon(keys);
  }
}
