import { setTimeout as delay } from "node:timers/promises";
import { logger } from "@colyseus/core";
import { Signal } from "../../sim/core/signal.js";
import type { Variables } from "../../sim/core/variables.js";
import type { ScriptMemory } from "../../sim/features/scripts/memory.js";
import { type Commit, Conflict, type ZoneSave } from "../../store/zone-save.js";
import type { ProcessContext } from "../process-context.js";
import { VariableLog } from "./variable-log.js";
import type { Batch } from "./world-variables.js";

/** If a commit takes longer than this, the database counts as down. */
const DOWN_MS = 3000;
/** That time is counted in steps, so that a process which was busy or frozen itself does not blame the database. */
const STEP_MS = 500;
const RETRY_MS = 250;

/** Writes a zone's commits, one at a time. Whatever changes during one goes into the next. */
export class Saver {
  readonly saved = new Signal<void>();
  readonly databaseWentDown = new Signal<void>();
  /** The database has refused a commit for this reason, so nothing more from this room will be saved. */
  readonly refused = new Signal<string>();
  readonly variables: VariableLog;
  /** The number of the latest saved commit. */
  latest = 0;
  isDatabaseDown = false;
  private isStopped = false;
  private writing?: Promise<void>;
  /** Commits that were made early, because another zone's must follow them. */
  private readonly queue: { commit: Commit; batch: Batch }[] = [];

  constructor(
    private readonly save: ZoneSave,
    memory: ScriptMemory,
    /** Must give a commit if there are any assignments. */
    private readonly collect: (assignments: Commit["assignments"]) => Commit | undefined,
    private readonly context: ProcessContext,
  ) {
    this.variables = new VariableLog(memory, context.variables, () => {
      this.enqueue();
      this.start();
    });
  }

  /** Resolves when nothing is left to write, to whether all of it was saved. Do not call it during a step. */
  async flush(): Promise<boolean> {
    this.start();
    while (this.writing) await this.writing;
    return !this.isStopped;
  }

  start(): void {
    if (this.writing) return;
    if (this.queue.length === 0) this.enqueue();
    const next = this.queue.shift();
    if (!next) return;
    this.writing = this.write(next.commit, next.batch.earlier).then((stored) => {
      this.writing = undefined;
      this.context.variables.settle(next.batch, stored);
      if (!this.isStopped) this.saved.emit();
      this.start();
    });
  }

  /** Stops trying, for a process that must end. */
  abandon(): void {
    this.isStopped = true;
  }

  private enqueue(): void {
    const { batch } = this.variables;
    const commit = this.collect(batch.steps);
    if (!commit) return;
    this.variables.startBatch();
    this.queue.push({ commit, batch });
  }

  /** Resolves to the saved values of its variables, if it was saved. */
  private async write(commit: Commit, earlier: Promise<void>[]): Promise<Variables | undefined> {
    const { zone } = this.save;
    const began = performance.now();
    let cause = "it does not answer";
    let waited = 0;
    const alarm = setTimeout(() => {
      waited += STEP_MS;
      if (waited < DOWN_MS) return void alarm.refresh();
      logger.error(`The zone ${zone} is paused until the database is back: ${cause}`);
      this.isDatabaseDown = true;
      this.context.failingSaves.add(this.save);
      this.databaseWentDown.emit();
    }, STEP_MS);
    if (earlier.length > 0) await Promise.all(earlier);
    let result: Variables | Conflict | false | undefined;
    while (result === undefined && !this.isStopped) {
      result = await this.save.write(commit).catch((error: NodeJS.ErrnoException) => {
        if (error instanceof Conflict) return error;
        cause = error.message || `${error.code}`;
        this.context.failingSaves.add(this.save);
        return delay(RETRY_MS, undefined);
      });
    }
    clearTimeout(alarm);
    this.context.failingSaves.delete(this.save);
    this.context.meters.saved(performance.now() - began);
    if (result && this.isDatabaseDown) logger.info(`The database is back, and the zone ${zone} goes on.`);
    this.isDatabaseDown = false;
    if (result instanceof Map) {
      this.latest = commit.number;
      return result;
    }
    if (result === undefined) return undefined;
    this.isStopped = true;
    this.refused.emit(
      result
        ? `The zone ${zone} goes back to its last save, because ${result.message}.`
        : `Another process has taken the zone ${zone}. Unless this one was frozen or cut off, check that both have the same --redis.`,
    );
    return undefined;
  }
}
