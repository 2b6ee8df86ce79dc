import type { Creature } from "../../core/creatures/creature.js";
import { DONE, type Outcome, type Refusal } from "../../core/events.js";
import type { Needs } from "../../core/needs.js";
import { Signal } from "../../core/signal.js";
import type { Deposit, InlineScript, InlineScriptTree } from "../../core/vocabulary.js";
import type { Item } from "../items/item.js";
import { type Locator, ownerOfCreature, ownerOfItem } from "./locator.js";
import type { Handover } from "./run.js";
import { FILE_CHANGED, Runner } from "./runner.js";
import {
  actionsIn,
  hasAction,
  hasPrice,
  isBought,
  type Script,
  type ScriptIndex,
  type Step,
  type Test,
} from "./script.js";
import type { Owner } from "./stage.js";
import { fillText } from "./variables.js";

const NOTHING = { key: "", source: { file: "a dialog", line: 0 }, trigger: {}, steps: [] as Step[] } as Script;
const ALWAYS: Test = { words: [], all: [] };
const treeSteps = new WeakMap<InlineScriptTree, readonly Step[]>();

/** The steps that a tree comes to, with its variants as conditions. */
function stepsOf(tree: InlineScriptTree): readonly Step[] {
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

/** How dialogs, quests and the like use the words of scripts. `owner` is their `self`, and `other` set them off. */
export class Scripts {
  readonly runner: Runner;
  /** A script has destroyed an NPC or an item. */
  readonly destroyed = new Signal<Owner>();
  /** By kind: the items that scripts have created and the zone may still hold, and when they were last counted. */
  readonly created = new Map<string, { items: Set<Item>; countedAt?: number }>();
  readonly signalled = new Signal<{ name: string; cause?: Creature; to?: Creature }>();

  constructor(
    private readonly zone: Needs<"scripts", "memory">,
    private readonly locator: Locator,
  ) {
    this.runner = new Runner(zone, locator);
  }

  /** Cuts short the waiting scripts that new content lacks. */
  interruptAllBut({ all }: ScriptIndex): void {
    this.runner.interrupt(({ script }) => !all.has(script), FILE_CHANGED);
  }

  /** Every value that content gives a trigger. */
  valuesOf(trigger: string): readonly unknown[] {
    for (const [{ name }, values] of this.zone.content.scripts.triggers) if (name === trigger) return values;
    return [];
  }

  /** Having no condition allows anything. */
  allows(script: InlineScript | undefined, owner: Creature, other: Creature): boolean {
    return !script || this.runner.allows(script as Script, ownerOfCreature(owner), other);
  }

  /**
   * Its actions run at once, up to the first wait, or are refused if they cannot be paid for. `hasSequel` says that
   * another follows as part of the same exchange. If it sells nothing, its price then goes into `deposit`, which the
   * next one that sells something uses up.
   */
  perform(
    script: InlineScript | undefined,
    owner: Creature,
    other: Creature,
    hasSequel?: boolean,
    deposit?: Deposit,
  ): Outcome {
    return script ? this.runner.perform(script as Script, ownerOfCreature(owner), other, hasSequel, deposit) : DONE;
  }

  /** Gives back or keeps what is left of a deposit. */
  closeDeposit(deposit: Deposit, player: Creature, isRefunded: boolean): void {
    this.runner.debts.close(deposit, player, isRefunded);
  }

  /** Whether it may take a price, and may give anything that is worth one. */
  termsOf(script: InlineScript | undefined): { charges: boolean; sells: boolean } {
    const { steps } = (script as Script | undefined) ?? NOTHING;
    return { charges: hasAction(steps, hasPrice), sells: hasAction(steps, isBought) };
  }

  /** Why these could not all be performed in turn, and paid for. It changes nothing. */
  check(sequence: readonly InlineScriptTree[], owner: Creature, other: Creature): Refusal | undefined {
    const scripts = sequence.flatMap(({ actions }) => (actions as Script | undefined) ?? []);
    const [first = NOTHING] = scripts;
    return this.runner.check([first, ...scripts.slice(1)], sequence.flatMap(stepsOf), ownerOfCreature(owner), other);
  }

  /** Why using an item would be in vain. */
  checkUse(item: Item, user: Creature): Refusal | undefined {
    return this.runner.refusalTo("itemUsed", ownerOfItem(item, user, user), user);
  }

  /** Why handing something over would not buy what the receiver's scripts sell for it. */
  checkGift(gift: Handover, giver: Creature, receiver: Creature): Refusal | undefined {
    if (!giver.isPlayer || receiver.isPlayer) return undefined;
    const isMeant = ({ trigger: { name }, value }: Script) =>
      typeof gift === "number"
        ? name === "receiveMoney" && gift >= value
        : name === "receiveItem" && (value ?? gift.kind) === gift.kind;
    return this.runner.refusalToServe([ownerOfCreature(receiver)], isMeant, giver, gift);
  }

  /** Why a signal would get nothing from the scripts that sell something for it. */
  checkSignal(name: string, cause: Creature | undefined, to: Creature | undefined): Refusal | undefined {
    const owners = to ? this.locator.ownersOf(to) : this.locator.everyOwner();
    return this.runner.refusalToServe(
      owners,
      ({ trigger, value }) => trigger.name === "signal" && value === name,
      cause,
    );
  }

  /** Whether an NPC's scripts or its `dialog` would ask for an item, and none would notice it as a gift. */
  takesItem(npc: Creature, dialog: readonly InlineScript[], kind: string): boolean {
    const isAbout = (value: unknown) => value === undefined || value === kind;
    const own = this.locator.scriptsOf(ownerOfCreature(npc));
    if (own.some(({ trigger, value }) => trigger.name === "receiveItem" && isAbout(value))) return false;
    const scripts = [...own, ...(dialog as Script[])];
    const takesIt = ({ word, value }: { word: { name: string }; value: { item?: string } }) =>
      word.name === "takeItem" && value.item === kind;
    return scripts.some(({ steps }) => actionsIn(steps).some(takesIt));
  }

  fill(text: string, owner: Creature, other: Creature): string {
    return fillText({ stage: this.zone.whole(), owner: ownerOfCreature(owner), cause: other }, text, other);
  }

  /** Runs an item's waiting scripts to their end, before it goes where they could not follow. */
  finishWith(item: Item): void {
    this.runner.finishWhere(({ owner }) => owner.item === item);
  }
}
