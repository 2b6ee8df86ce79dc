import type { Creature } from "../body/creature.js";
import { DONE, type Outcome, refuse } from "../kernel/outcome.js";
import { barTo, noteRun } from "./history.js";
import type { Locator } from "./locator.js";
import { hasPrice } from "./prices.js";
import { passes, Run } from "./run.js";
import { type Script, titleOf } from "./script.js";
import type { Owner, Stage } from "./stage.js";
import type { Occasion, Response, Trigger } from "./words.js";

const MAX_CHAIN_RUNS = 20_000;
/** A script that keeps failing is named this often. */
const COMPLAINT_MS = 60_000;

/** That a script ran, or why it did not. `running` is for one that has not finished its last run. */
export type Fate = "ran" | "condition" | "chance" | "cooldown" | "once" | "running" | "failed";

const playerBehind = ({ cause }: Run) => (cause?.isPlayer ? cause.identity : undefined);

/** Starts, suspends and stops the scripts of one zone. */
export class Runner {
  /** Set only while someone inspects the zone. A failure has a `message`. */
  observer: ((run: Run, fate: Fate, message?: string) => void) | undefined = undefined;
  /** By the identity of their owner. */
  private readonly running = new Map<Owner["identity"], Set<Run>>();
  private readonly complainedAt = new Map<string, number>();
  /** How many runs each script has set off in this tick, over all its owners. */
  private readonly fanOut = new Map<Script, number>();
  private fanOutAt = -1;
  private current?: Run;

  constructor(
    private readonly stage: Stage,
    private readonly locator: Locator,
  ) {
    stage.population.gone.on(() => {
      if (this.running.size > 0) stage.kernel.scheduler.after(0, () => this.endWhere((run) => !this.mayGoOn(run)));
    });
  }

  /**
   * Unless they can prevent something, scripts start when whatever raised the trigger has finished, later in the same
   * tick. So no rule of the game has a script change things under it.
   */
  raise(trigger: Trigger, owners: readonly Owner[], { cause, matches }: Occasion<never> = {}): Response {
    const response = { ran: false, prevented: false };
    const parent = this.current;
    if (parent?.chain.isCut) return response;
    const runs = owners.flatMap((owner) =>
      this.locator
        .scriptsOf(owner)
        .filter((script) => script.trigger === trigger && (matches?.(script.value) ?? true))
        .map((script) => this.prepare(script, owner, cause, parent)),
    );
    if (parent && !this.allowsFanOut(parent, runs.length)) return response;
    const startAll = () => {
      for (const run of runs) {
        const isStarted = this.start(run);
        response.ran ||= isStarted || run.prevented;
        response.prevented ||= run.prevented;
      }
    };
    if (trigger.canPrevent) startAll();
    else if (runs.length > 0) this.stage.kernel.scheduler.after(0, startAll);
    return response;
  }

  startScript(script: Script, owner: Owner): void {
    this.start(this.prepare(script, owner, undefined, undefined));
  }

  /** Starts a script now, as part of whatever chain is running. It is refused if it has a price that was not paid. */
  perform(script: Script, owner: Owner, cause: Creature): Outcome {
    const run = this.prepare(script, owner, cause, this.current);
    if (this.start(run)) return run.unpaid ?? DONE;
    return hasPrice(script.steps) ? refuse("busy", `${owner.name} is not ready for that yet.`) : DONE;
  }

  /** The same, once whatever is going on has finished. */
  performSoon(script: Script, owner: Owner, cause: Creature): void {
    const parent = this.current;
    const run = this.prepare(script, owner, cause, parent);
    if (!parent || this.allowsFanOut(parent, 1)) this.stage.kernel.scheduler.after(0, () => this.start(run));
  }

  /** A condition that fails to run does not hold. */
  allows(script: Script, owner: Owner, cause: Creature): boolean {
    const run = this.prepare(script, owner, cause, undefined);
    return this.attempt(run, () => !script.test || passes(script.test, run));
  }

  endWhere(which: (run: Run) => boolean): void {
    for (const run of this.allRuns()) if (which(run)) this.end(run);
  }

  /** Runs waiting scripts to their end at once, so that leaving the zone never spares a used item its last action. */
  finishWhere(which: (run: Run) => boolean): void {
    for (const run of this.allRuns().filter(which)) {
      while (run.callOffWait && !run.isOver) {
        run.callOffWait();
        this.resume(run);
      }
    }
  }

  private allRuns(): Run[] {
    return [...this.running.values()].flatMap((runs) => [...runs]);
  }

  private prepare(script: Script, owner: Owner, cause: Creature | undefined, parent: Run | undefined): Run {
    return new Run(this.stage, script, owner, cause, parent, this.mayGoOn);
  }

  /** Counted before the runs are queued, or a crowd that answers itself would fill the memory first. */
  private allowsFanOut(parent: Run, count: number): boolean {
    const total = this.fanOutOf(parent.script) + count;
    this.fanOut.set(parent.script, total);
    parent.chain.runs += count;
    if (Math.max(total, parent.chain.runs) > MAX_CHAIN_RUNS) this.cut(parent, parent.depth);
    return !parent.chain.isCut;
  }

  private fanOutOf(script: Script): number {
    const { now } = this.stage.kernel;
    if (this.fanOutAt !== now) this.fanOut.clear();
    this.fanOutAt = now;
    return this.fanOut.get(script) ?? 0;
  }

  private cut(run: Run, depth: number): void {
    run.chain.isCut = true;
    this.complain(run, `it is part of a chain of triggers that does not end, which was cut at depth ${depth}`);
  }

  private readonly mayGoOn = (run: Run): boolean => {
    if (run.outlivesOwner) return true;
    const owner = this.locator.refresh(run.owner);
    run.owner = owner ?? run.owner;
    return owner !== undefined;
  };

  private start(run: Run): boolean {
    const { script, owner, chain } = run;
    const { random } = this.stage.kernel;
    if (chain.isCut || this.fanOutOf(script) > MAX_CHAIN_RUNS || !this.mayGoOn(run)) return false;
    const player = playerBehind(run);
    const isSame = (other: Run) => other.script === script && playerBehind(other) === player;
    const earlier = [...(this.running.get(owner.identity) ?? [])].find(isSame);
    if (earlier && !run.descendsFrom(earlier)) {
      // A doorkeeper who is still speaking must not let the player through.
      run.prevented = earlier.prevented;
      return this.skip(run, "running");
    }

    const bar = barTo(run);
    if (bar) return this.skip(run, bar);
    if (script.test && !this.attempt(run, () => passes(script.test!, run) || this.skip(run, "condition"))) return false;
    if (script.chance < 100 && !random.chance(script.chance)) return this.skip(run, "chance");
    if (run.depth > this.stage.scriptRules.chainDepth || (earlier && player)) {
      this.cut(run, run.depth - 1);
      return false;
    }
    noteRun(run);
    this.observer?.(run, "ran");

    this.running.set(owner.identity, (this.running.get(owner.identity) ?? new Set()).add(run));
    this.resume(run);
    return true;
  }

  private skip(run: Run, fate: Fate): false {
    this.observer?.(run, fate);
    return false;
  }

  private resume(run: Run): void {
    const outer = this.current;
    this.current = run;
    run.callOffWait = undefined;
    const isWaiting = this.attempt(run, () => {
      const { done, value: wait } = run.actions.next();
      if (!done && !run.isOver) run.callOffWait = wait(() => run.isOver || this.resume(run));
      return !done;
    });
    this.current = outer;
    if (!isWaiting) this.end(run);
  }

  private end(run: Run): void {
    const runs = this.running.get(run.owner.identity);
    runs?.delete(run);
    if (runs?.size === 0) this.running.delete(run.owner.identity);
    run.end();
  }

  private attempt(run: Run, step: () => boolean): boolean {
    try {
      return step();
    } catch (error) {
      this.complain(run, error instanceof Error ? error.message : String(error));
      return false;
    }
  }

  private complain(run: Run, message: string): void {
    const { script, owner } = run;
    this.observer?.(run, "failed", message);
    const { now, events } = this.stage.kernel;
    if (now < (this.complainedAt.get(script.key) ?? Number.NEGATIVE_INFINITY) + COMPLAINT_MS) return;
    this.complainedAt.set(script.key, now);
    events.emit("failed", owner, { what: titleOf(script), message });
  }
}
