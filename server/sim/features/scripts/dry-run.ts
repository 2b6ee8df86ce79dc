import type { Creature } from "../../core/creatures/creature.js";
import { type Refusal, refuse } from "../../core/events.js";
import { assigned, type Value } from "../../core/variables.js";
import { type Bag, type GoodsChange, pay, receive } from "../items/bag.js";
import { passes } from "./conditions.js";
import type { Handover } from "./run.js";
import { NO_PAYER, type Run } from "./run.js";
import { type ActionStep, actionsIn, hasAction, hasPrice, isBought, isPrice, type Step } from "./script.js";
import type { Cue, Holder, Memory, Owner, Stage } from "./stage.js";
import type { Action } from "./word.js";

/** After this many forks, a check follows only the first outcome of each further roll. */
const MAX_FORKS = 256;

const identityOf = (holder: Holder) => (holder === "world" ? holder : holder.identity);

/** A view of the zone in which bags and variables can be changed, and the real ones are not. */
class Draft implements Cue {
  readonly bags = new Map<Creature, Bag>();
  readonly stage: Stage;
  readonly owner: Owner;
  readonly cause: Creature | undefined;

  constructor(
    cue: Cue,
    readonly absent?: Creature,
  ) {
    const { inventories, memory } = cue.stage;
    const { bags } = this;
    const values = new Map<unknown, Map<string, Value>>();
    const bagOf = (creature: Creature) =>
      bags.get(creature) ?? bags.set(creature, inventories.bagOf(creature).draft()).get(creature)!;
    const drafted: Pick<Memory, "read" | "write"> = {
      read: (holder, key) => values.get(identityOf(holder))?.get(key) ?? memory.read(holder, key),
      write(holder, key, assignment) {
        const own = values.get(identityOf(holder)) ?? new Map<string, Value>();
        values.set(identityOf(holder), own.set(key, assigned(drafted.read(holder, key), assignment)));
      },
    };
    this.owner = cue.owner;
    this.cause = cue.cause;
    this.stage = Object.create(cue.stage, {
      inventories: { value: Object.create(inventories, { bagOf: { value: bagOf }, findBag: { value: bagOf } }) },
      memory: { value: drafted },
    });
  }
}

const bearsOnPrices = (word: Action) => hasPrice(word) || word.dryRun !== undefined || word.obstacle !== undefined;

/** What a step may come to, if it is left to chance. */
function outcomesOf(step: Step): Step[][] | undefined {
  if (step.chance < 100) return step.chance > 0 ? [[{ ...step, chance: 100 }], []] : [[]];
  return "options" in step ? step.options.map(({ steps }) => steps) : undefined;
}

/** Finds out, before anything changes, whether steps could be paid for in full and would give anything for it. */
class PriceCheck {
  private forks = 0;
  private buysSomething = false;
  private obstacle?: Refusal;

  constructor(
    private readonly run: Run,
    private isCharged = run.isPaid,
  ) {}

  check(steps: readonly Step[], draft = new Draft(this.run)): Refusal | undefined {
    const shortfall = this.follow([...steps], draft, false);
    const isInVain = this.isCharged && !this.buysSomething && this.run.changed === "nothing";
    return shortfall ?? (isInVain ? this.obstacle : undefined);
  }

  /** The player must be able to afford every outcome, or an empty purse would win each bet. */
  private follow(rest: Step[], draft: Draft, hadWaited: boolean): Refusal | undefined {
    let hasWaited = hadWaited;
    for (let step = rest.shift(); step; step = rest.shift()) {
      const outcomes = outcomesOf(step);
      if (outcomes && !hasAction([step], bearsOnPrices)) this.buysSomething ||= hasAction([step], isBought);
      else if (outcomes) {
        for (const steps of outcomes.slice(1)) {
          const refusal = this.forks++ < MAX_FORKS && this.follow([...steps, ...rest], new Draft(draft), hasWaited);
          if (refusal) return refusal;
        }
        rest.unshift(...outcomes[0]!);
      } else if ("test" in step) rest.unshift(...(passes(step.test, draft) ? step.ifSo : step.otherwise));
      else if ("word" in step) {
        const refusal = this.tryAction(step, draft, hasWaited);
        if (refusal) return refusal;
        hasWaited ||= step.word.waits === true;
      }
    }
    return undefined;
  }

  private tryAction(step: ActionStep, draft: Draft, hasWaited: boolean): Refusal | undefined {
    const { word, value } = step;
    if (word.usesUpOwner?.(value, draft)) this.isCharged = true;
    else if (!word.obstacle) this.buysSomething ||= isBought(word);
    const acts = bearsOnPrices(word) ? [...this.run.actsOf(step, draft)] : [];
    if (hasPrice(word) && acts.length === 0) return NO_PAYER;
    this.isCharged ||= hasPrice(word);
    for (const act of acts) {
      const shortfall = word.shortfall?.(value, act.target, draft.stage);
      if (shortfall) return shortfall;
      const obstacle = word.obstacle?.(value, act, hasWaited);
      if (word.obstacle && !obstacle) this.buysSomething = true;
      this.obstacle ??= obstacle;
      word.dryRun?.(value, act);
    }
    return undefined;
  }
}

/** Whether these steps may take anything from a player, such as the item whose script it is. */
export const mayCharge = (run: Run, steps: readonly Step[]): boolean =>
  hasAction(steps, hasPrice) ||
  (run.owner.item !== undefined && actionsIn(steps).some(({ word, value }) => word.usesUpOwner?.(value, run)));

/** Why a run could not pay for these steps, or would pay for nothing. Conditions are judged as things stand. */
export function refusalOf(run: Run, steps: readonly Step[] = run.rest): Refusal | undefined {
  return run.isPaid || mayCharge(run, steps) ? new PriceCheck(run).check(steps) : undefined;
}

/**
 * Asks players' own inventories for what a run gives and takes before its next wait. With `isOwed` it cannot be called
 * off for a gift alone, and a gift that is refused is left on the ground.
 */
export function requestGoods(run: Run, isOwed: boolean | undefined): Refusal | undefined {
  const { inventories, rules } = run.stage;
  const movesGoods = (word: Action) => word.dryRun !== undefined || word.usesUpOwner !== undefined;
  if (!inventories.areOwn || !hasAction(run.rest, movesGoods)) return undefined;
  const [draft, rest, { creature, item }] = [new Draft(run), [...run.rest], run.owner];
  for (let step = rest.shift(); step; step = rest.shift()) {
    if (step.chance < 100 || "options" in step) rest.unshift(...run.roll(step));
    else if ("test" in step) rest.unshift(...(passes(step.test, draft) ? step.ifSo : step.otherwise));
    else if (step.word.waits) break;
    else if (step.word.dryRun) for (const act of run.actsOf(step, draft)) step.word.dryRun(step.value, act);
    else if (creature && item && step.word.usesUpOwner?.(step.value, run))
      draft.stage.inventories.bagOf(creature).discard(item);
  }
  for (const [holder, drafted] of draft.bags) {
    const bag = inventories.bagOf(holder);
    const [before, after] = [bag.counts(rules.coinValues), drafted.counts(rules.coinValues)];
    const kinds = new Set([...before.keys(), ...after.keys()]);
    const changes = Array.from(kinds, (kind): GoodsChange => [kind, (after.get(kind) ?? 0) - (before.get(kind) ?? 0)]);
    const refusal = isOwed && changes.every(([, count]) => count >= 0) ? undefined : bag.request(...changes);
    if (refusal) return refusal;
  }
  return undefined;
}

/** Why a script would not run, or would run in vain, once its cause had handed this to its owner. */
export function refusalOnceGiven(run: Run, gift: Handover): Refusal | undefined {
  const { script, owner, cause, stage } = run;
  const draft = new Draft(run);
  const [from, to] = [cause!, owner.creature!].map((each) => draft.stage.inventories.bagOf(each)) as [Bag, Bag];
  if (typeof gift === "number") {
    pay(from, gift, stage.rules.coinValues);
    receive(to, gift, stage.rules.coinValues);
  } else {
    from.discard(gift);
    to.items.add(gift);
  }
  if (script.test && !passes(script.test, draft)) return refuse("not-wanted", `${owner.name} will not take that now.`);
  return new PriceCheck(run, true).check(script.steps, draft);
}

/** What the rest of a run holds for its client. */
export interface Remainder {
  /** Those that can be done later and elsewhere, each as a word's name and value. */
  actions: [word: string, value: unknown][];
  /** When the last of them would be done. */
  dueAt: number;
  /** It has a price still to ask, or gives something that cannot be deferred. */
  isIncomplete: boolean;
  /** The prices that it would go on to ask. */
  prices?: ActionStep[];
}

/** Works out the rest of a run as if its client had just gone. */
export function remainderOf(run: Run): Remainder {
  const { now } = run.stage.kernel;
  const draft = new Draft(run, run.presentClient);
  const remainder: Remainder = { actions: [], dueAt: now, isIncomplete: false };
  const rest = [...run.rest];
  let time = Math.max(now, run.resumesAt);
  for (let step = rest.shift(); step; step = rest.shift()) {
    if (step.chance < 100 || "options" in step) {
      // One who has gone could not be made to pay, so they must not win either.
      if (hasAction([step], hasPrice)) return { ...remainder, isIncomplete: true };
      rest.unshift(...run.roll(step));
    } else if ("test" in step) rest.unshift(...(passes(step.test, draft) ? step.ifSo : step.otherwise));
    else if (isPrice(step)) return { ...remainder, isIncomplete: true, prices: [step, ...rest.filter(isPrice)] };
    else {
      const { word, value } = step;
      remainder.isIncomplete ||= run.changed !== "reward" && mayCharge(run, [step]);
      time += word.duration?.(value) ?? 0;
      for (const act of word.changes === "nothing" ? [] : run.actsOf(step, draft)) {
        const deferred = run.deferred(step, act);
        if (deferred !== undefined) {
          remainder.actions.push([word.name, deferred]);
          remainder.dueAt = time;
        } else remainder.isIncomplete ||= word.changes === undefined || run.changed === "nothing";
        word.dryRun?.(value, act);
      }
    }
  }
  return remainder;
}
