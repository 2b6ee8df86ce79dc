import { Signal } from "../../sim/core/signal.js";
import { type Change, type Check, exactly, type Reading, type Value } from "../../sim/core/variables.js";
import type { ScriptMemory } from "../../sim/features/scripts/memory.js";
import { Batch, type WorldVariables } from "./world-variables.js";

/** Code that reads a counter and adds to it is taken to ask whether any is left. Its exact value would never hold. */
const sign: Reading = (value) => Math.sign(Number(value) || 0);

/**
 * Records what one zone does to the world's variables, for its next commit. When it tests a variable and changes it in
 * one turn of the event loop, the test is recorded too, and the database makes it again.
 */
export class VariableLog {
  /** The next commit may be refused. */
  readonly checked = new Signal<void>();
  batch = this.newBatch();
  /** This turn's tests of each key since its last change. */
  private readonly tests = new Map<string, { reading: Reading; value: Value | undefined }[]>();
  /** The keys whose last change in this turn was an addition. */
  private readonly counters = new Set<string>();
  private isInTurn = false;

  constructor(
    memory: ScriptMemory,
    private readonly variables: WorldVariables,
    /** Makes a commit of all that the zone has changed so far. */
    private readonly commit: () => void,
  ) {
    memory.changed.on(({ holder, key, change, before }) => holder === "world" && this.noteChange(key, change, before));
    if (!variables.isShared) return;
    memory.isConfirmed = (key) => variables.isSaved(key);
    memory.tested.on(({ key, reading }) => this.noteTest(key, reading));
    memory.required.on(({ key, check }) => this.require(key, check));
  }

  /** Call when the batch has gone into a commit. */
  startBatch(): void {
    this.batch = this.newBatch();
  }

  private newBatch(): Batch {
    const batch: Batch = new Batch(() => batch === this.batch && this.commit());
    return batch;
  }

  private noteTest(key: string, reading: Reading): void {
    const value = this.variables.values.get(key);
    this.beginTurn();
    if (this.counters.has(key)) this.requireSame(key, reading === exactly ? sign : reading, value);
    else if (!this.tests.get(key)?.push({ reading, value })) this.tests.set(key, [{ reading, value }]);
  }

  private noteChange(key: string, change: Change, before: Value | undefined): void {
    const isAddition = "add" in change;
    // Another zone of this process may have changed it since.
    for (const { reading, value } of this.tests.get(key) ?? [])
      if (value === before) this.requireSame(key, isAddition && reading === exactly ? sign : reading, value);
    this.tests.delete(key);
    this.beginTurn();
    if (isAddition) this.counters.add(key);
    else this.counters.delete(key);
    this.variables.add(this.batch, key, change);
  }

  private requireSame(key: string, reading: Reading, value: Value | undefined): void {
    const result = reading(value);
    this.require(key, { holds: (stored) => reading(stored) === result });
  }

  private require(key: string, check: Check): void {
    const { length } = this.batch.steps;
    this.variables.add(this.batch, key, check);
    if (this.batch.steps.length > length) this.checked.emit();
  }

  private beginTurn(): void {
    if (this.isInTurn) return;
    this.isInTurn = true;
    queueMicrotask(() => {
      this.isInTurn = false;
      this.tests.clear();
      this.counters.clear();
    });
  }
}
