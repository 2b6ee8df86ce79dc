import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { type Saved, savable } from "../../core/saving.js";
import type { Deposit } from "../../core/vocabulary.js";
import { Bag, type BagRecord, fillBag, recordOfBag } from "../items/bag.js";
import { mayCharge, type Remainder, remainderOf } from "./dry-run.js";
import { ownerOfCreature } from "./locator.js";
import type { Run } from "./run.js";
import { type ActionStep, actionsIn, hasAction, hasPrice, isBought, type Script, type Step } from "./script.js";
import type { Stage } from "./stage.js";
import type { Action } from "./word.js";

const PREFIX = "debt:";

/** What a waiting script owes a player. It is saved as JSON among their variables, so only optional keys may be added. */
export interface Debt {
  source: Script["source"];
  /** With none, they get back what they `paid`. */
  actions: Remainder["actions"];
  paid?: BagRecord;
  dueAt: number;
  /** The milliseconds until then, for a character who moves to a room with another clock. */
  delay: number;
}

const debtIn = ({ sheet }: Creature, key: string): Debt | undefined =>
  JSON.parse(`${sheet.story.variables.get(key) ?? null}`) ?? undefined;

const arrearsKey = ({ owner, script }: Run) => `arrears:${owner.id} ${script.key}`;

const settlement = savable(
  "settleDebt",
  (stage: Stage, player: Creature, key: string) => () => stage.scripts.runner.debts.settleSaved(player, key),
);

/** The goods still to come if they can all be deferred, and otherwise the price. Nothing, if neither is owed. */
export function debtOf(run: Run): Debt | undefined {
  const { rest, script, changed, isPaid } = run;
  if (!isPaid && !hasAction(rest, ({ defer }) => defer !== undefined)) return undefined;
  const { actions, dueAt, isIncomplete } = remainderOf(run);
  const { now } = run.stage.kernel;
  const paid = isPaid && changed !== "reward" ? recordOfBag(run.paid) : undefined;
  const isUnserved = actions.length === 0 && changed === "nothing" && !run.hasGambled && hasAction(rest, isBought);
  if (paid && (isIncomplete || isUnserved)) return { source: script.source, actions: [], paid, dueAt: now, delay: 0 };
  const hasPriceAhead = changed !== "reward" && mayCharge(run, rest);
  if (actions.length === 0 || (hasPriceAhead && isIncomplete)) return undefined;
  return { source: script.source, actions, paid, dueAt, delay: dueAt - now };
}

/**
 * While a script waits, what it owes its player is saved with them, in the same commit as what they paid. If they leave
 * or the server stops, whichever zone has them next settles it.
 */
export class Debts {
  /** The runs of this zone that will settle their own debts, if their clients are still here. */
  private readonly open = new Map<Run, { key: string; debt: Debt }>();
  private count = 0;

  constructor(
    private readonly zone: Needs<"scripts", "memory">,
    /** Runs a script for a player, and says whether they got anything by it. */
    private readonly deliver: (script: Script, player: Creature) => boolean,
  ) {
    zone.population.arrived.on((player) => {
      for (const key of player.isPlayer ? player.sheet.story.variables.keys() : [])
        if (key.startsWith(PREFIX)) this.settleWhenDue(player, key);
    });
  }

  /** Call as a run begins to wait. */
  record(run: Run): Debt | undefined {
    const player = run.isDetached ? undefined : run.presentClient;
    const debt = player && debtOf(run);
    if (!debt) return undefined;
    this.open.set(run, { key: this.store(player, debt), debt });
    return debt;
  }

  /** Call as a run begins to wait. A player who has had goods, as with a loan, owes the prices that are still to come. */
  noteArrears(run: Run): void {
    const player = run.presentClient;
    if (!player || run.owner.item || run.changed !== "reward" || !hasAction(run.rest, hasPrice)) return;
    const isTheirs = ({ target = "cause", chance }: ActionStep) =>
      chance === 100 && ["cause", "player"].includes(target as string);
    const prices = remainderOf(run)
      .prices?.filter(isTheirs)
      .map(({ word, value }) => [word.name, value]);
    if (prices?.length)
      this.zone.memory.write(ownerOfCreature(player), arrearsKey(run), { to: JSON.stringify(prices) });
  }

  /** The prices that its player avoided by leaving during the last run. They pay those first. */
  arrearsOf(run: Run): Step[] {
    const saved = run.client?.sheet.story.variables.get(arrearsKey(run));
    return saved ? this.stepsOf(JSON.parse(`${saved}`)) : [];
  }

  clearArrears(run: Run): void {
    const player = run.presentClient;
    if (player) this.zone.memory.erase(ownerOfCreature(player), arrearsKey(run));
  }

  /** Saves what a run's player paid as a debt, so that it comes back to them if they leave or the server stops. */
  hold(run: Run, deposit: Deposit): void {
    const player = run.presentClient;
    if (!player || !run.isPaid) return;
    const { script, paid, stage } = run;
    deposit.push(
      this.store(player, {
        source: script.source,
        actions: [],
        paid: recordOfBag(paid),
        dueAt: stage.kernel.now,
        delay: 0,
      }),
    );
  }

  /** Counts a deposit among what a run has been paid. */
  credit(run: Run, deposit: Deposit): void {
    for (const key of deposit) {
      const { paid } = debtIn(run.client!, key) ?? {};
      if (paid) fillBag(run.paid, paid, this.zone.inventories.definitions);
    }
  }

  close(deposit: Deposit, player: Creature, isRefunded: boolean): void {
    for (const key of deposit.splice(0)) {
      if (isRefunded) this.settleWhenDue(player, key);
      else this.zone.memory.erase(ownerOfCreature(player), key);
    }
  }

  /** Call as a run stops waiting. If its client has gone off with the debt, the run is detached and that is returned. */
  reclaim(run: Run): Debt | undefined {
    const entry = this.open.get(run);
    if (!entry) return undefined;
    this.open.delete(run);
    const player = run.presentClient;
    run.isDetached = !player?.sheet.story.variables.has(entry.key);
    if (run.isDetached && entry.debt.actions.length > 0) run.changed = "reward";
    if (run.isDetached) return entry.debt;
    this.zone.memory.erase(ownerOfCreature(player!), entry.key);
    return undefined;
  }

  /** Says whether they got the goods. If not, they get back any price. */
  settle(player: Creature, debt: Pick<Debt, "source" | "actions" | "paid">): boolean {
    const { inventories, content } = this.zone;
    // A script from a snapshot knows things by the ids that they had then.
    const { source, actions, paid }: Debt = JSON.parse(
      `${content.renames.variableOf(PREFIX, JSON.stringify(debt))[1]}`,
    );
    const steps = this.stepsOf(actions);
    const trigger = { kind: "trigger", name: "debt", outlivesOwner: true } as Script["trigger"];
    const script = { key: PREFIX, source, trigger, value: undefined as never, chance: 100, cooldown: 0, once: false };
    if (steps.length > 0 && this.deliver({ ...script, steps }, player)) return true;
    if (!paid) return false;
    const refund = fillBag(new Bag(), paid, inventories.definitions);
    for (const item of refund.items) inventories.grant(player, { ...item, key: inventories.nextKey() });
    inventories.grantCoins(player, Object.fromEntries(refund.coins));
    return false;
  }

  /** Does nothing if it has been settled, or a run of this zone will see to it. */
  settleSaved(player: Creature, key: string): void {
    const debt = player.present && debtIn(player, key);
    if (!debt || [...this.open.values()].some((it) => it.key === key)) return;
    this.zone.memory.erase(ownerOfCreature(player), key);
    this.settle(player, debt);
  }

  save() {
    return { open: this.open, count: this.count };
  }

  restore({ open, count }: Saved<Debts>): void {
    for (const [run, entry] of open) this.open.set(run, entry);
    this.count = count;
  }

  private store(player: Creature, debt: Debt): string {
    const { kernel, memory, id } = this.zone;
    const key = `${PREFIX}${id} ${kernel.now} ${++this.count}`;
    memory.write(ownerOfCreature(player), key, { to: JSON.stringify(debt) });
    return key;
  }

  private settleWhenDue(player: Creature, key: string): void {
    const { now, scheduler } = this.zone.kernel;
    const debt = debtIn(player, key);
    if (debt) scheduler.after(Math.min(debt.dueAt - now, debt.delay), settlement(this.zone.whole(), player, key));
  }

  private stepsOf(actions: Debt["actions"]): Step[] {
    return actions.flatMap(([name, value]): Step[] => {
      const word = this.actionNamed(name);
      return word ? [{ chance: 100, word, value: value as never }] : [];
    });
  }

  private actionNamed(name: string): Action | undefined {
    const isIt = (word: { kind: string; name: string }): word is Action => word.kind === "action" && word.name === name;
    const inUse = () =>
      [...this.zone.content.scripts.all].flatMap(({ steps }) => actionsIn(steps).map(({ word }) => word));
    return this.zone.content.features.words.find(isIt) ?? inUse().find(isIt);
  }
}
