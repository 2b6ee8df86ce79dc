import type { Creature } from "../../core/creatures/creature.js";
import { DONE, type Outcome, type Refusal, refuse } from "../../core/events.js";
import type { Needs } from "../../core/needs.js";
import { ifSavable, keep, type Saved, savable } from "../../core/saving.js";
import { Alarm } from "../../core/scheduler.js";
import { Signal } from "../../core/signal.js";
import type { Deposit } from "../../core/vocabulary.js";
import { recordOfBag } from "../items/bag.js";
import { passes } from "./conditions.js";
import { Debts, debtOf } from "./debts.js";
import { refusalOf, refusalOnceGiven, requestGoods } from "./dry-run.js";
import { barTo, noteSpawned, onceOf, restoreOnce, spendOnce, startCooldown } from "./history.js";
import { type Locator, ownerOfCreature } from "./locator.js";
import type { Handover } from "./run.js";
import { Run } from "./run.js";
import { hasAction, isBought, type Script, type Step, titleOf } from "./script.js";
import type { Owner, Stage } from "./stage.js";
import type { Fail, Occasion, Response, Trigger } from "./word.js";

const MAX_CHAIN_RUNS = 20_000;
/** A script that keeps failing in the same way, for the same player, is named this often. */
const REPORT_EVERY_MS = 60_000;

/** That a script ran, or why it did not. `running` is for one that has not finished its last run. */
export type Fate = "ran" | "condition" | "chance" | "cooldown" | "once" | "running" | "refused" | "failed";

const playerBehind = ({ cause }: Run) => (cause?.isPlayer ? cause.identity : undefined);

/** A choice in a dialog can be made again, but a kill or a gift cannot. */
const isOwed = ({ trigger }: Script) => trigger.isEarned && !trigger.isInline;

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

const OWNER_GONE = "its owner died or went before it had finished";

export const FILE_CHANGED = "its file changed before it had finished";

const resumption = savable("resumeScript", (stage: Stage, run: Run) => () => {
  if (!run.isOver) stage.scripts.runner.resume(run);
});

const failure = savable(
  "failScript",
  (stage: Stage, run: Run): Fail =>
    (message, isInterruption) => {
      if (!run.isOver) stage.scripts.runner.fail(run, message, isInterruption);
    },
);

/** Starts, suspends and stops the scripts of one zone. */
export class Runner {
  /** Set only while someone inspects the zone. A failure has a `message`. */
  observer: ((run: Run, fate: Fate, message?: string) => void) | undefined = undefined;
  readonly started = new Signal<Run>();
  readonly debts: Debts;
  /** By the identity of their owner. */
  private readonly running = new Map<Owner["identity"], Set<Run>>();
  /** Those that someone has earned, and that start later in this tick. */
  private readonly queued = new Set<Run>();
  private readonly reportedAt = new Map<string, number>();
  /** How many runs each script has set off in this tick, over all its owners. */
  private readonly fanOut = new Map<Script, number>();
  private fanOutAt = -1;
  private current?: Run;

  constructor(
    private readonly zone: Needs<"scripts", "memory">,
    private readonly locator: Locator,
  ) {
    this.debts = new Debts(zone, (script, player) => {
      const run = this.prepare(script, ownerOfCreature(player), player, this.current);
      this.resume(run);
      return run.changed !== "nothing";
    });
    const sweep = () => this.interrupt((run) => !run.mayGoOn(), OWNER_GONE);
    zone.population.gone.on(() => this.running.size > 0 && zone.kernel.scheduler.after(0, sweep));
  }

  /**
   * Unless they can prevent something, scripts start when whatever raised the trigger has finished, later in the same
   * tick. So no rule of the game has a script change things under it.
   */
  raise(trigger: Trigger, owners: readonly Owner[], { cause, matches }: Occasion<never> = {}): Response {
    const response: Response = { ran: false, prevented: false };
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
        this.queued.delete(run);
        const isStarted = this.start(run);
        response.ran ||= isStarted || run.prevented;
        response.prevented ||= run.prevented;
        response.refusal ??= run.refusal;
        if (run.refusal && !trigger.canPrevent) this.tellRefusal(run, run.refusal);
      }
    };
    if (trigger.isEarned) for (const run of runs) this.queued.add(run);
    if (trigger.canPrevent) startAll();
    else if (runs.length > 0) this.zone.kernel.scheduler.after(0, startAll);
    return response;
  }

  startScript(script: Script, owner: Owner): void {
    this.start(this.prepare(script, owner, undefined, undefined));
  }

  /**
   * Starts a script now, as part of whatever chain is running. It is refused if it cannot be paid for. With `hasSequel`,
   * what it buys may come from a script after it, so it never gives its price back itself.
   */
  perform(script: Script, owner: Owner, cause: Creature, hasSequel = false, deposit: Deposit = []): Outcome {
    const run = this.prepare(script, owner, cause, this.current);
    const sells = hasAction(script.steps, isBought);
    if (hasSequel) run.changed = "reward";
    if (sells) this.debts.credit(run, deposit);
    const isStarted = this.start(run);
    if (isStarted && sells) this.debts.close(deposit, cause, false);
    else if (isStarted && hasSequel) this.debts.hold(run, deposit);
    return run.refusal ?? DONE;
  }

  /** Why these steps, from these scripts, could not all be run and paid for now. It changes nothing. */
  check(scripts: readonly Script[], steps: readonly Step[], owner: Owner, cause: Creature): Refusal | undefined {
    const runs = scripts.map((script) => this.prepare(script, owner, cause, this.current));
    const isExchange = hasAction(steps, ({ shortfall, defer }) => Boolean(shortfall ?? defer));
    const isWaiting = (run: Run) => this.earlierThan(run) && !run.descendsFrom(this.earlierThan(run)!);
    if (isExchange && runs.some(isWaiting)) return refuse("busy", `${owner.name} is not ready for that yet.`);
    return runs[0] && this.attempt(runs[0], () => refusalOf(runs[0]!, steps));
  }

  /** Why none of an owner's scripts for a trigger would run, if one of them would be refused. */
  refusalTo(trigger: string, owner: Owner, cause: Creature): Refusal | undefined {
    const refusals = this.locator
      .scriptsOf(owner)
      .filter((script) => script.trigger.name === trigger && this.allows(script, owner, cause))
      .map((script) => this.check([script], script.steps, owner, cause));
    return refusals.every(Boolean) ? refusals[0] : undefined;
  }

  /** Why none of the matching scripts that sell something would run for `cause`, who may be paying with `gift`. */
  refusalToServe(
    owners: readonly Owner[],
    isMeant: (script: Script) => boolean,
    cause: Creature | undefined,
    gift?: Handover,
  ): Refusal | undefined {
    const runs = owners.flatMap((owner) =>
      this.locator
        .scriptsOf(owner)
        .filter((script) => isMeant(script) && hasAction(script.steps, isBought))
        .map((script) => this.prepare(script, owner, cause, undefined)),
    );
    const refusals = runs.map((run) => {
      const { script, owner } = run;
      const isRival = (other: Run) => other.script === script && other.owner.identity === owner.identity;
      const mayBeBarred = script.once || script.cooldown > 0 || script.test;
      const bar = mayBeBarred && [...this.queued].some(isRival) ? "cooldown" : this.barTo(run);
      if (bar === "cooldown") return refuse("busy", `${owner.name} is not ready for that yet.`);
      if (bar) return refuse("not-wanted", `${owner.name} has nothing more to give for that.`);
      return gift === undefined ? undefined : this.attempt(run, () => refusalOnceGiven(run, gift));
    });
    return refusals.every(Boolean) ? refusals[0] : undefined;
  }

  /** As `perform`, once whatever is going on has finished. */
  performSoon(script: Script, owner: Owner, cause: Creature): void {
    const parent = this.current;
    const run = this.prepare(script, owner, cause, parent);
    if (!parent || this.allowsFanOut(parent, 1)) this.zone.kernel.scheduler.after(0, () => this.start(run));
  }

  /** A condition that fails to run does not hold. */
  allows(script: Script, owner: Owner, cause: Creature): boolean {
    const run = this.prepare(script, owner, cause, undefined);
    return this.attempt(run, () => !script.test || passes(script.test, run)) ?? false;
  }

  /** Ends scripts early, for a reason that is not their fault. */
  interrupt(which: (run: Run) => boolean, why: string): void {
    for (const run of this.allRuns()) if (!run.isOver && which(run)) this.fail(run, why, true);
  }

  /** Runs waiting scripts to their end at once, so that leaving the zone never spares a used item its last action. */
  finishWhere(which: (run: Run) => boolean): void {
    for (const run of this.allRuns().filter(which)) {
      while (run.wait && !run.isOver) {
        run.callOffWait();
        this.resume(run);
      }
    }
  }

  allRuns(): Run[] {
    return [...this.running.values()].flatMap((runs) => [...runs]);
  }

  save() {
    const { reportedAt, debts, fanOut, fanOutAt } = this;
    return {
      waiting: this.allRuns().map((run) => {
        const wait = run.wait instanceof Alarm ? run.wait : undefined;
        return { run, wait, cleanUps: run.cleanUps.filter(ifSavable) };
      }),
      fanOut: fanOutAt === this.zone.kernel.now ? [...fanOut] : [],
      rest: keep({ reportedAt, debts }).save(),
    };
  }

  restore({ waiting, fanOut, rest }: Saved<Runner>): void {
    const { kernel, content } = this.zone;
    const { reportedAt, debts } = this;
    keep({ reportedAt, debts }).restore(rest as never);
    this.fanOutAt = kernel.now;
    for (const [script, count] of fanOut) this.fanOut.set(script, count);
    for (const { run, wait, cleanUps } of waiting) {
      run.wait = wait;
      run.cleanUps.push(...cleanUps);
      this.enrol(run);
    }
    const isStale = ({ script }: Run) => !content.scripts.all.has(script);
    if (waiting.every(({ run }) => run.wait && !isStale(run))) return;
    // Not yet, since nobody would hear of it.
    kernel.scheduler.after(0, () => {
      this.interrupt(isStale, FILE_CHANGED);
      this.interrupt(({ wait }) => !wait, "the zone was stopped before it had finished");
    });
  }

  private enrol(run: Run): void {
    const { identity } = run.owner;
    this.running.set(identity, (this.running.get(identity) ?? new Set()).add(run));
  }

  private prepare(script: Script, owner: Owner, cause: Creature | undefined, parent: Run | undefined): Run {
    return new Run(this.zone.whole(), script, owner, cause, parent);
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
    const { now } = this.zone.kernel;
    if (this.fanOutAt !== now) this.fanOut.clear();
    this.fanOutAt = now;
    return this.fanOut.get(script) ?? 0;
  }

  private cut(run: Run, depth: number): void {
    run.chain.isCut = true;
    this.complain(run, `it is part of a chain of triggers that does not end, which was cut at depth ${depth}`);
  }

  private earlierThan(run: Run): Run | undefined {
    const isSame = (other: Run) => other.script === run.script && playerBehind(other) === playerBehind(run);
    return [...(this.running.get(run.owner.identity) ?? [])].find(isSame);
  }

  private barTo(run: Run): "once" | "cooldown" | undefined {
    return barTo(run) ?? (this.isOnceTaken(run) ? "once" : undefined);
  }

  /** Whether another run is on its way to spending the same `once`. */
  private isOnceTaken(run: Run): boolean {
    const [holder, key] = onceOf(run) ?? [];
    const sharesIt = ([otherHolder, otherKey]: [Owner?, string?] = []) =>
      otherKey === key && otherHolder?.identity === holder?.identity;
    return holder !== undefined && this.allRuns().some((other) => other.script.once && sharesIt(onceOf(other)));
  }

  private start(run: Run): boolean {
    const { script, owner, chain } = run;
    const { random } = this.zone.kernel;
    if (chain.isCut || this.fanOutOf(script) > MAX_CHAIN_RUNS || !run.mayGoOn()) return false;
    const earlier = this.earlierThan(run);
    const isLoop = earlier !== undefined && run.descendsFrom(earlier);
    // Each thing that is handed over is paid for by a run of its own.
    const isPaidAgain = !run.parent && script.trigger.isEarned && !script.trigger.isInline && !owner.item;
    if (earlier && !isLoop && !isPaidAgain) {
      // A doorkeeper who is still speaking must not let the player through.
      run.prevented = earlier.prevented;
      return this.skip(run, "running");
    }

    const bar = this.barTo(run);
    if (bar) return this.skip(run, bar);
    if (script.test && !this.attempt(run, () => passes(script.test!, run) || this.skip(run, "condition"))) return false;
    if (script.chance < 100 && !random.chance(script.chance)) return this.skip(run, "chance");
    if (run.depth > this.zone.rules.chainDepth || (isLoop && playerBehind(run))) {
      this.cut(run, run.depth - 1);
      return false;
    }
    if (!earlier) run.rest.unshift(...this.debts.arrearsOf(run));
    run.refusal = this.attempt(run, () => refusalOf(run) ?? requestGoods(run, isOwed(script)));
    if (run.refusal) return this.skip(run, "refused", run.refusal.message);
    // The dry run may have taken a branch that this one does not.
    run.prevented = false;
    startCooldown(run);
    this.observer?.(run, "ran");

    this.enrol(run);
    this.started.emit(run);
    this.resume(run);
    return true;
  }

  private skip(run: Run, fate: Fate, message?: string): false {
    this.observer?.(run, fate, message);
    return false;
  }

  resume(run: Run): void {
    const outer = this.current;
    this.current = run;
    try {
      this.advance(run);
    } catch (error) {
      this.fail(run, messageOf(error));
    }
    this.current = outer;
  }

  /** Takes a run to its next wait, or its end. */
  private advance(run: Run): void {
    if (run.wait) {
      run.wait = undefined;
      if (this.debts.reclaim(run)?.actions.length === 0) {
        this.fail(run, "its player left, and gets the price back", true);
        return;
      }
      // With nobody to mark, the `once` would stay unspent, and the script could be had again and again.
      const isUnmarked = run.script.once === "perPlayer" && run.client && !run.presentClient && !barTo(run);
      if (isUnmarked && hasAction(run.rest, isBought)) {
        this.fail(run, "its player left, and has it still to come", true);
        return;
      }
      if (!run.isDetached)
        run.refusal = refusalOf(run) ?? requestGoods(run, isOwed(run.script) || run.changed === "reward");
    }
    if (!run.refusal) this.debts.clearArrears(run);
    const { done, value: wait } = run.actions.next();
    if (run.changed !== "nothing") noteSpawned(run);
    if (run.isOver) return;
    if (!done) {
      // Saved with what it has given or promised, so that a restart cannot repeat that.
      const debt = this.debts.record(run);
      if (debt ? debt.actions.length > 0 : run.changed !== "nothing" || run.hasGambled) spendOnce(run);
      this.debts.noteArrears(run);
      run.wait = wait(resumption(run.stage, run), failure(run.stage, run));
    } else if (run.refusal) {
      this.tellRefusal(run, run.refusal);
      this.fail(run, `it was refused part of the way through: ${run.refusal.message}`, true);
    } else if (run.rest.length > 0) this.fail(run, OWNER_GONE, true);
    else {
      spendOnce(run);
      this.end(run);
    }
  }

  /** Ends a run early. Its player gets what they had earned, or else everything is as if it had not begun. */
  fail(run: Run, message: string, isInterruption = false): void {
    this.end(run);
    this.debts.reclaim(run);
    const { script, changed, isPaid } = run;
    if (changed !== "nothing") noteSpawned(run);
    this.complain(run, message, isInterruption);
    if (changed === "reward") this.attempt(run, () => run.useUpOwner());
    const player = run.isDetached ? undefined : run.presentClient;
    const isEarned = !run.refusal && (isPaid || changed === "reward" || script.trigger.isEarned);
    // After an error, what the failed action should have done is missing, so the price goes back if it can.
    const mayRefund = isPaid && changed !== "reward";
    const debt =
      player && isEarned && (isInterruption || !mayRefund) ? this.attempt(run, () => debtOf(run)) : undefined;
    const hasDoneAll = changed === "world" && !hasAction(run.rest, isBought);
    const hasHadAll = isInterruption && isEarned && player && !debt && (run.hasGambled || hasDoneAll);
    const paid = mayRefund && !hasHadAll ? recordOfBag(run.paid) : undefined;
    const isServed = player && this.debts.settle(player, { source: script.source, actions: debt?.actions ?? [], paid });
    if (isServed || hasHadAll || changed === "reward") spendOnce(run);
    else {
      if (isPaid) run.undoWrites();
      restoreOnce(run);
    }
  }

  private end(run: Run): void {
    const runs = this.running.get(run.owner.identity);
    runs?.delete(run);
    if (runs?.size === 0) this.running.delete(run.owner.identity);
    run.end();
  }

  private attempt<T>(run: Run, step: () => T): T | undefined {
    try {
      return step();
    } catch (error) {
      this.complain(run, messageOf(error));
      return undefined;
    }
  }

  /** A script that robs its enemy offers nothing, so a refusal in a fight is not shown. */
  private tellRefusal({ presentClient: player, script }: Run, { reason, message }: Refusal): void {
    if (player && !script.trigger.isOfFight)
      this.zone.kernel.events.emit("refused", player, { command: "", reason, message });
  }

  private complain(run: Run, message: string, isInterruption = false): void {
    const { script, owner, client } = run;
    this.observer?.(run, "failed", message);
    const { now, events } = this.zone.kernel;
    const key = `${script.key} ${client?.id} ${message}`;
    for (const [old, time] of this.reportedAt) {
      if (now < time + REPORT_EVERY_MS) break;
      this.reportedAt.delete(old);
    }
    if (this.reportedAt.has(key)) return;
    if (!isInterruption) this.reportedAt.set(key, now);
    events.emit("failed", owner, { what: titleOf(script), message, ...(isInterruption && { interrupted: true }) });
  }
}
