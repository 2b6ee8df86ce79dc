import { setTimeout as delay } from "node:timers/promises";
import { logger } from "@colyseus/core";
import { Signal } from "../../sim/core/signal.js";
import type { Commit, ZoneSave } from "../../store/zone-save.js";
import type { ProcessContext } from "../process-context.js";

/** If a commit takes longer than this, the database counts as down. */
const DOWN_MS = 3000;
/** That time is counted in steps, so that a process which was busy or frozen itself does not blame the database. */
const STEP_MS = 500;
const RETRY_MS = 250;

/** Writes a zone's commits, one at a time. Whatever changes during one goes into the next. */
export class Saver {
  readonly saved = new Signal<void>();
  readonly databaseWentDown = new Signal<void>();
  /** Another room has taken the zone, so nothing more from this one will be saved. */
  readonly lostZone = new Signal<void>();
  /** The number of the latest saved commit. */
  latest = 0;
  isDatabaseDown = false;
  private isStopped = false;
  private writing?: Promise<void>;

  constructor(
    private readonly save: ZoneSave,
    private readonly collect: () => Commit | undefined,
    private readonly context: ProcessContext,
  ) {}

  /** Resolves when nothing is left to write, to whether all of it was saved. Do not call it during a step. */
  async flush(): Promise<boolean> {
    this.start();
    while (this.writing) await this.writing;
    return !this.isStopped;
  }

  start(): void {
    const commit = this.writing ? undefined : this.collect();
    if (!commit) return;
    this.writing = this.write(commit).then(() => {
      this.writing = undefined;
      this.context.variables.noteSettled(commit.assignments.map(([key]) => key));
      if (!this.isStopped) this.saved.emit();
      this.start();
    });
  }

  /** Stops trying, for a process that must end. */
  abandon(): void {
    this.isStopped = true;
  }

  private async write(commit: Commit): Promise<void> {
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
    let isHeld: boolean | undefined;
    while (isHeld === undefined && !this.isStopped) {
      isHeld = await this.save.write(commit).catch((error: NodeJS.ErrnoException) => {
        cause = error.message || `${error.code}`;
        this.context.failingSaves.add(this.save);
        return delay(RETRY_MS, undefined);
      });
    }
    clearTimeout(alarm);
    this.context.failingSaves.delete(this.save);
    this.context.meters.saved(performance.now() - began);
    if (isHeld && this.isDatabaseDown) logger.info(`The database is back, and the zone ${zone} goes on.`);
    this.isDatabaseDown = false;
    if (isHeld) this.latest = commit.number;
    else if (isHeld === false) {
      this.isStopped = true;
      this.lostZone.emit();
    }
  }
}
