import type { Creature } from "../body/creature.js";
import type { Item } from "../items/item.js";
import type { Clause } from "../kernel/clause.js";
import { DONE, type Outcome, type Refusal } from "../kernel/outcome.js";
import type { ClauseTree, Deposit, Director, Handover } from "../society/director.js";
import { Clockwork } from "./clockwork.js";
import { type Locator, ownerOfCreature, ownerOfItem } from "./locator.js";
import { undoFightsOnReset } from "./resets.js";
import { Runner } from "./runner.js";
import {
  actionsIn,
  hasAction,
  hasPrice,
  isBought,
  type Script,
  type Scriptbook,
  type Step,
  type Test,
} from "./script.js";
import type { Stage } from "./stage.js";
import { fillText } from "./variables.js";
import type { Trigger } from "./words.js";

const NOTHING = { key: "", source: { file: "a dialog", line: 0 }, trigger: {}, steps: [] as Step[] } as Script;
const ALWAYS: Test = { words: [], all: [] };
const treeSteps = new WeakMap<ClauseTree, readonly Step[]>();

/** The steps that a tree comes to, with its variants as conditions. */
function stepsOf(tree: ClauseTree): readonly Step[] {
  const known = treeSteps.get(tree);
  if (known) return known;
  const own: readonly Step[] = (tree.actions as Script | undefined)?.steps ?? [];
  const steps = (tree.variants ?? []).reduceRight<readonly Step[]>(
    (otherwise, { test, next }) => [
      { chance: 100, test: (test as Script | undefined)?.test ?? ALWAYS, ifSo: next ? stepsOf(next) : own, otherwise },
    ],
    own,
  );
  treeSteps.set(tree, steps);
  return steps;
}

/** Connects a zone to the triggers that its content uses. A trigger that nothing uses has no listener. */
export class Scripts implements Director {
  readonly runner: Runner;
  private readonly clockwork: Clockwork;
  private readonly listening = new Set<Trigger>();
  private hasClocks = false;
  private isAwake = false;

  constructor(
    private readonly stage: Stage,
    private readonly locator: Locator,
  ) {
    this.runner = new Runner(stage, locator);
    this.clockwork = new Clockwork(stage, locator, this.runner);
    undoFightsOnReset(stage, this.runner);
    const { population, inventories, bodies } = stage;
    stage.abilities.landed.on(({ user, ability: { actions }, centre }) => {
      if (actions) this.runner.performSoon(actions as Script, ownerOfCreature(user), centre);
    });
    const isTicking = () => this.hasClocks && this.isAwake;
    population.arrived.on((creature) => isTicking() && this.clockwork.wind(locator.ownersOf(creature)));
    inventories.received.on(({ receiver }) => isTicking() && this.clockwork.wind(locator.ownersOf(receiver)));
    bodies.changed.on((body) => isTicking() && this.clockwork.wind(locator.ownersLyingWith(body)));
  }

  /** Call at first, and whenever the content changes. Scripts that are no longer in it end. */
  use(book: Scriptbook): void {
    this.runner.interrupt(({ script }) => !book.all.has(script), "its file changed before it had finished");
    this.hasClocks = [...book.triggers.keys()].some(({ period }) => period);
    for (const trigger of book.triggers.keys()) {
      if (this.listening.has(trigger)) continue;
      this.listening.add(trigger);
      const raise: Parameters<NonNullable<Trigger["listen"]>>[1] = (owners, occasion) =>
        this.runner.raise(trigger, owners, occasion);
      this.stage.kernel.guard(this.locator.zone, `the trigger "${trigger.name}"`, () =>
        trigger.listen?.(this.stage, raise),
      );
    }
  }

  allows(clause: Clause | undefined, owner: Creature, other: Creature): boolean {
    return !clause || this.runner.allows(clause as Script, ownerOfCreature(owner), other);
  }

  perform(
    clause: Clause | undefined,
    owner: Creature,
    other: Creature,
    hasSequel?: boolean,
    deposit?: Deposit,
  ): Outcome {
    return clause ? this.runner.perform(clause as Script, ownerOfCreature(owner), other, hasSequel, deposit) : DONE;
  }

  closeDeposit(deposit: Deposit, player: Creature, isRefunded: boolean): void {
    this.runner.debts.close(deposit, player, isRefunded);
  }

  termsOf(clause: Clause | undefined): { charges: boolean; sells: boolean } {
    const { steps } = (clause as Script | undefined) ?? NOTHING;
    return { charges: hasAction(steps, hasPrice), sells: hasAction(steps, isBought) };
  }

  check(sequence: readonly ClauseTree[], owner: Creature, other: Creature): Refusal | undefined {
    const scripts = sequence.flatMap(({ actions }) => (actions as Script | undefined) ?? []);
    const [first = NOTHING] = scripts;
    return this.runner.check([first, ...scripts.slice(1)], sequence.flatMap(stepsOf), ownerOfCreature(owner), other);
  }

  checkUse(item: Item, user: Creature): Refusal | undefined {
    return this.runner.refusalTo("itemUsed", ownerOfItem(item, user, user), user);
  }

  checkGift(gift: Handover, giver: Creature, receiver: Creature): Refusal | undefined {
    if (!giver.isPlayer || receiver.isPlayer) return undefined;
    const isMeant = ({ trigger: { name }, value }: Script) =>
      typeof gift === "number"
        ? name === "receiveMoney" && gift >= value
        : name === "receiveItem" && (value ?? gift.kind) === gift.kind;
    return this.runner.refusalToServe([ownerOfCreature(receiver)], isMeant, giver, gift);
  }

  checkSignal(name: string, cause: Creature | undefined, to: Creature | undefined): Refusal | undefined {
    const owners = to ? this.locator.ownersOf(to) : this.locator.everyOwner();
    return this.runner.refusalToServe(
      owners,
      ({ trigger, value }) => trigger.name === "signal" && value === name,
      cause,
    );
  }

  takesItem(npc: Creature, kind: string): boolean {
    const isAbout = (value: unknown) => value === undefined || value === kind;
    const own = this.locator.scriptsOf(ownerOfCreature(npc));
    if (own.some(({ trigger, value }) => trigger.name === "receiveItem" && isAbout(value))) return false;
    const scripts = [...own, ...(this.stage.dialogs.clausesOf(npc) as Script[])];
    const takesIt = ({ word, value }: { word: { name: string }; value: { item?: string } }) =>
      word.name === "takeItem" && value.item === kind;
    return scripts.some(({ steps }) => actionsIn(steps).some(takesIt));
  }

  fill(text: string, owner: Creature, other: Creature): string {
    return fillText({ stage: this.stage, owner: ownerOfCreature(owner), cause: other }, text, other);
  }

  finishWith(item: Item): void {
    this.runner.finishWhere(({ owner }) => owner.item === item);
  }

  finishFor(player: Creature): void {
    this.runner.finishWhere(({ owner }) => owner.creature === player);
    if (this.hasClocks) this.clockwork.suspend(this.locator.ownersOf(player));
  }

  wake(): void {
    this.isAwake = true;
    this.wind();
  }

  /** Starts each timer that is not running yet. */
  wind(): void {
    if (this.isAwake && this.hasClocks) this.clockwork.wind(this.locator.everyOwner());
  }

  sleep(): void {
    this.isAwake = false;
    this.clockwork.stop();
  }
}
