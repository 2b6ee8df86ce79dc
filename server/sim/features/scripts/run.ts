import type { Creature } from "../../core/creatures/creature.js";
import { type Refusal, refuse } from "../../core/events.js";
import { ifSavable, type Saved } from "../../core/saving.js";
import { type Assignment, assigned, type Value } from "../../core/variables.js";
import { Bag, halfUsed } from "../items/bag.js";
import type { Item } from "../items/item.js";
import { passes } from "./conditions.js";
import {
  type ActionStep,
  actionsIn,
  certain,
  hasAction,
  isBought,
  isPrice,
  type Script,
  type Step,
  stepsIn,
} from "./script.js";
import type { Cue, Holder, Owner, Stage } from "./stage.js";
import { findTargets } from "./targets.js";
import { fillText } from "./variables.js";
import type { Act, Wait } from "./word.js";

export const NO_PAYER = refuse("gone", "There is nobody to pay.");

/** Scripts that set each other off, from one first event. */
export interface Chain {
  runs: number;
  isCut: boolean;
}

export interface Write {
  holder: Holder;
  key: string;
  before?: Value;
  after?: Value;
  add?: number;
}

/** What a variable that holds `value` goes back to. What something else has written since is left as it is. */
export function undone({ before, after, add }: Write, value: Value | undefined): Value | undefined {
  if (add !== undefined) return assigned(value, { add: -add });
  return value === after ? before : value;
}

/** What lasts from one wait to the next, besides a run's steps. */
const PROGRESS = [
  ...["prevented", "isOver", "refusal", "outlivesOwner", "changed", "client", "isDetached", "hasGambled", "resumesAt"],
  ...["isStopped", "isOwnerSetAside", "payments"],
] as const;

const performersOf = ({ word, as }: ActionStep, cue: Cue): (Creature | undefined)[] =>
  as !== undefined || word.performer === "required" ? [...findTargets(cue, as ?? "self")] : [undefined];

/** One script on its way through its actions. */
export class Run implements Cue {
  prevented = false;
  isOver = false;
  /** Why it did not start, or stopped at a price. */
  refusal?: Refusal;
  /** A death script runs on at the body, and so does one that has removed its own owner. */
  outlivesOwner: boolean;
  /** The most that it has changed so far, prices aside. A reward cannot be taken back, so it must never come again. */
  changed: "nothing" | "world" | "reward" = "nothing";
  /** The player who pays and is rewarded: whoever set it off, or else the first to pay. */
  client: Creature | undefined;
  /** Its player left while it waited. What it owes them is saved with them as a debt. */
  isDetached = false;
  /** Chance has decided whether it gives something, so giving nothing may be all that it owes. */
  hasGambled = false;
  /** When its present wait ends, as far as is known. */
  resumesAt = 0;
  /** What it is waiting for. */
  wait?: ReturnType<Wait>;
  readonly cleanUps: (() => void)[] = [];
  readonly depth: number;
  readonly chain: Chain;
  readonly actions: Generator<Wait, void, void>;
  /** The steps still to come. A branch is put in front once it is chosen. */
  readonly rest: Step[];
  /** Targets that were picked at random, so that a dry run and the real one agree. */
  private picks?: Map<Step, Creature[]>;
  /** Each roll is made once, so that leaving during a wait is no second chance. */
  private rolls?: Map<Step, readonly Step[]>;
  private payments?: Bag;
  private isStopped = false;
  private isOwnerSetAside = false;
  /** The action that it is in the middle of, and those who have yet to perform it. */
  private underway?: { step: ActionStep; performers: (Creature | undefined)[] };
  readonly undos: (() => void)[] = [];
  readonly writes: Write[] = [];

  constructor(
    readonly stage: Stage,
    readonly script: Script,
    public owner: Owner,
    readonly cause: Creature | undefined,
    /** The run whose action set this one off. */
    readonly parent: Run | undefined,
  ) {
    this.outlivesOwner = script.trigger.outlivesOwner ?? false;
    this.client = cause?.isPlayer ? cause : undefined;
    this.depth = (parent?.depth ?? 0) + 1;
    this.chain = parent?.chain ?? { runs: 0, isCut: false };
    this.rest = [...script.steps];
    this.actions = this.perform();
  }

  /** What its client has paid. */
  get paid(): Bag {
    this.payments ??= new Bag(true);
    return this.payments;
  }

  get isPaid(): boolean {
    return this.payments?.isEmpty === false;
  }

  get presentClient(): Creature | undefined {
    return this.client && this.stage.population.playerWith(this.client.identity);
  }

  get hasWrites(): boolean {
    return this.writes.length + this.undos.length > 0;
  }

  descendsFrom(other: Run): boolean {
    return this.parent === other || (this.parent?.descendsFrom(other) ?? false);
  }

  /** Whether its owner is still there. It is asked before each action. */
  mayGoOn(): boolean {
    if (this.outlivesOwner) return true;
    const owner = this.stage.locator.refresh(this.owner);
    this.owner = owner ?? this.owner;
    return owner !== undefined;
  }

  callOffWait(): void {
    if (typeof this.wait === "function") this.wait();
    else this.wait?.cancel();
  }

  end(): void {
    this.isOver = true;
    this.callOffWait();
    if (this.isOwnerSetAside) halfUsed.delete(this.owner.item!);
    this.isOwnerSetAside = false;
    for (const cleanUp of this.cleanUps.splice(0)) cleanUp();
  }

  /** Its wait and its clean-ups lead back to it, so the runner saves those. */
  save() {
    const { script, owner, cause, parent, chain, writes, undos, rest, rolls, picks, underway, isOver } = this;
    const steps = stepsIn(script);
    const numberOf = (step: Step) => steps.indexOf(step);
    const ahead = () => ({
      rest: rest.map(numberOf),
      rolls: rolls && Array.from(rolls, ([step, outcome]) => [numberOf(step), outcome.map(numberOf)] as const),
      picks: picks && Array.from(picks, ([step, targets]) => [numberOf(step), targets] as const),
      underway: underway && ([numberOf(underway.step), underway.performers] as const),
    });
    return {
      ...{ script, owner, cause, parent: parent as Run | undefined, chain, writes, undos: undos.filter(ifSavable) },
      progress: Object.fromEntries(PROGRESS.map((key) => [key, this[key] || undefined])) as object,
      ahead: isOver ? undefined : ahead(),
    };
  }

  restore({ progress, chain, writes, undos, ahead }: Saved<Run>): this {
    const { renames } = this.stage.content;
    const steps = stepsIn(this.script);
    const stepAt = (number: number) => steps[number]!;
    const { rest = [], rolls, picks, underway } = ahead ?? {};
    Object.assign(this, progress);
    Object.assign(this.chain, chain);
    this.writes.push(...writes.map((write) => ({ ...write, key: renames.variableOf(write.key, 0)[0] })));
    this.undos.push(...undos);
    this.rest.splice(0, this.rest.length, ...rest.map(stepAt));
    this.rolls = rolls && new Map(rolls.map(([step, outcome]) => [stepAt(step), outcome.map(stepAt)]));
    this.picks = picks && new Map(picks.map(([step, targets]) => [stepAt(step), targets]));
    this.underway = underway && { step: stepAt(underway[0]) as ActionStep, performers: underway[1] };
    if (this.isOwnerSetAside) halfUsed.add(this.owner.item!);
    return this;
  }

  /** Sets a variable in a way that `undoWrites` can take back. */
  write(holder: Holder, key: string, assignment: Assignment): void {
    const { memory } = this.stage;
    const before = memory.read(holder, key);
    memory.write(holder, key, assignment);
    this.writes.push({ holder, key, before, after: memory.read(holder, key), ...assignment });
  }

  undoWrites(which: (holder: Holder) => boolean = () => true): void {
    const { memory } = this.stage;
    for (const undo of this.undos.splice(0)) undo();
    for (const write of this.writes.splice(0).reverse()) {
      const { holder, key, add } = write;
      if (!which(holder)) continue;
      const to = undone(write, memory.read(holder, key));
      if (to === undefined) memory.erase(holder, key);
      else memory.write(holder, key, add === undefined ? { to } : { add: -add });
    }
  }

  /** An action is done once for each performer and target. `cue` differs from the run only in a dry run. */
  *actsOf(step: ActionStep, cue: Cue = this, performers = performersOf(step, cue)): Generator<Act> {
    while (performers.length > 0) {
      const performer = performers.shift();
      for (const target of this.targetsOf(step, cue)) yield this.act(cue, performer, target);
    }
  }

  /** The value with which an action could be done to its client later and elsewhere, if it is for them and can be. */
  deferred({ word, value }: ActionStep, act: Act): unknown {
    const { client } = this;
    const isForClient = client && (act.target ?? client).identity === client.identity;
    return isForClient ? word.defer?.(value, act, client) : undefined;
  }

  /** What a step that is left to chance comes to. */
  roll(step: Step): readonly Step[] {
    const { random } = this.stage.kernel;
    this.rolls ??= new Map();
    this.hasGambled ||= hasAction([step], isBought);
    const draw = () => {
      if (step.chance < 100) return random.chance(step.chance) ? [certain(step)] : [];
      return "options" in step ? random.weighted(step.options, ({ weight }) => weight).steps : [];
    };
    return this.rolls.get(step) ?? this.rolls.set(step, draw()).get(step)!;
  }

  /** An item that has done its work is used up, even if its script is cut short. */
  useUpOwner(): void {
    for (const step of this.rest)
      if ("word" in step && step.chance === 100 && step.word.usesUpOwner?.(step.value, this))
        for (const act of this.actsOf(step)) step.word.run(step.value, act);
  }

  private targetsOf(step: ActionStep, cue: Cue): (Creature | undefined)[] {
    const whom = step.target ?? (step.word.target === "optional" ? undefined : step.word.target);
    if (whom === undefined) return [undefined];
    if (typeof whom === "string" || !whom.random) return findTargets(cue, whom);
    this.picks ??= new Map();
    return this.picks.get(step) ?? this.picks.set(step, findTargets(cue, whom)).get(step)!;
  }

  private *perform(): Generator<Wait, void, void> {
    const { rest, underway } = this;
    // Only a run from a snapshot begins in the middle of an action.
    if (underway) yield* this.runAction(underway.step, underway.performers);
    while (rest.length > 0 && !this.isOver && !this.refusal && this.mayGoOn()) {
      const step = rest.shift()!;
      if (step.chance < 100 || "options" in step) {
        rest.unshift(...this.roll(step));
        this.rolls!.delete(step);
      } else if ("test" in step) rest.unshift(...(passes(step.test, this) ? step.ifSo : step.otherwise));
      else if (isPrice(step)) this.refusal = this.charge(step);
      else yield* this.runAction(step, performersOf(step, this));
      if (this.isStopped) rest.length = 0;
    }
  }

  /** Everyone who must pay does, or nobody. */
  private charge(step: ActionStep): Refusal | undefined {
    const acts = [...this.actsOf(step)];
    const [shortfall] = acts.flatMap(({ target }) => step.word.shortfall!(step.value, target, this.stage) ?? []);
    if (shortfall || acts.length === 0) return shortfall ?? NO_PAYER;
    for (const act of acts) {
      if (act.target.isPlayer) this.client ??= act.target;
      const isClient = act.target.identity === this.client?.identity;
      step.word.run(step.value, { ...act, paid: isClient ? this.paid : new Bag() });
      // What cannot be given back must be served.
      if (!isClient || !this.isPaid) this.noteReward();
    }
    return undefined;
  }

  private *runAction(step: ActionStep, performers: (Creature | undefined)[]): Generator<Wait, void, void> {
    const { word, value } = step;
    for (const act of this.actsOf(step, this, performers)) {
      const isForClient = word.defer !== undefined && this.deferred(step, act) !== undefined;
      if (isForClient && this.isDetached) continue;
      const undoable = this.undos.length;
      const wait = word.run(value, act);
      const changes = this.undos.length > undoable ? "world" : word.changes;
      if (isForClient || !changes || (word.isService && this.isPaid) || word.usesUpOwner?.(value, this))
        this.noteReward();
      else if (this.changed === "nothing") this.changed = changes;
      if (!word.waits || !wait) continue;
      if (this.changed !== "nothing") this.chargeAhead();
      if (this.changed !== "nothing") this.setOwnerAside();
      this.picks = undefined;
      this.resumesAt = this.stage.kernel.now + (word.duration?.(value) ?? 0);
      this.underway = { step, performers };
      yield wait as Wait;
    }
  }

  /**
   * One who has had part of what they are buying pays before the wait, or they could be rid of the price by then.
   * Taking back just what the script gave is the end of a loan, and keeps its time.
   */
  private chargeAhead(): void {
    const gifts = actionsIn(this.script.steps).filter((step) => step.word.defer && !this.rest.includes(step));
    const isLoan = ({ value }: ActionStep) =>
      gifts.some((gift) => JSON.stringify(gift.value) === JSON.stringify(value));
    for (const step of this.rest.filter(isPrice))
      if (step.chance === 100 && !isLoan(step) && !this.charge(step)) this.rest.splice(this.rest.indexOf(step), 1);
  }

  /** Marks an item as half used, so that it cannot also be handed to a quest or another script. */
  private setOwnerAside(): void {
    const { item } = this.owner;
    if (!item || !actionsIn(this.rest).some(({ word, value }) => word.usesUpOwner?.(value, this))) return;
    halfUsed.add(item);
    this.isOwnerSetAside = true;
  }

  private noteReward(): void {
    for (let run: Run | undefined = this; run; run = run.parent) run.changed = "reward";
  }

  private act(cue: Cue, performer: Creature | undefined, target: Creature | undefined): Act {
    const { stage, owner, cause, absent } = cue;
    return {
      stage,
      owner,
      cause,
      absent,
      performer: performer!,
      target: target!,
      paid: this.payments,
      run: this,
      fill: (text) => fillText(cue, text, target),
      write: (holder, key, assignment) => (cue === this ? this : stage.memory).write(holder, key, assignment),
      prevent: () => {
        this.prevented = true;
      },
      stop: () => {
        this.isStopped = true;
      },
      outliveOwner: () => {
        this.outlivesOwner = true;
      },
      atUndo: (undo) => void this.undos.push(undo),
      atEnd: (cleanUp) => void this.cleanUps.push(cleanUp),
    };
  }
}

/** An item, or the worth of some coins. */
export type Handover = Item | number;
