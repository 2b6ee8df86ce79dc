import { z } from "zod";
import { isForDisliked, type Line, line } from "../../core/creatures/bands.js";
import type { Creature } from "../../core/creatures/creature.js";
import { DONE, type Outcome, type Refusal, refuse } from "../../core/events.js";
import type { Needs } from "../../core/needs.js";
import { keep, type Reference, shared } from "../../core/saving.js";
import { text } from "../../core/text.js";
import type { Deposit, InlineScript } from "../../core/vocabulary.js";
import { type Choice, type Conversation, NO_DIALOG, snubs } from "./conversations.js";
import type { DialogNode } from "./dialog-tree.js";

const NO_GREETING: Line = {
  distrustful: "What do you want?",
  cordial: "Yes?",
  hero: "{player}! What can I do for you?",
};

/** Something besides a tree that an NPC may have to talk about, such as its shop or its quests. */
export interface Topic {
  /** Its choices come after those of topics with a lower one. */
  readonly rank: number;
  concerns(npc: Creature): boolean;
  /** Why the player cannot speak just now. */
  obstacleToSpeech?(conversation: Conversation): Refusal | undefined;
  /** The player has said something in their own words. */
  hear?(conversation: Conversation, text: string): Outcome;
  /** Whether it has a choice for this player even if the NPC dislikes them. */
  hasWordsFor?(player: Creature, npc: Creature): boolean;
  /** Offered with the choices of the first node. */
  choices?(conversation: Conversation): Choice[];
  /** The player has just begun to talk. A line that it returns is said in place of the first. */
  greet?(conversation: Conversation): Line | undefined;
}

const hasActions = ({ actions, variants }: DialogNode): boolean =>
  actions !== undefined || variants.some(({ next }) => next !== undefined && hasActions(next));

/** The nodes that these lead to, themselves included. */
function reachable(from: readonly (DialogNode | undefined)[], waysFrom: (node: DialogNode) => { next?: DialogNode }[]) {
  const nodes = new Set(from.filter((node) => node !== undefined));
  for (const node of nodes) for (const { next } of waysFrom(node)) if (next) nodes.add(next);
  return nodes;
}

const allWays = ({ variants, choices }: DialogNode) => [...variants, ...choices];

const lineAlone = (say: Line): DialogNode => shared({ say, variants: [], choices: [] });

/** Gives the choices that stand in for a node's. A `savable` makes it. */
export type Page = () => Choice[];

/** Takes conversations through their trees. */
export class Dialogs {
  readonly topics: Topic[] = [];
  /** The node at which each conversation began, the one that it has got to, and any choices that stand in for that one's. */
  private readonly homes = new WeakMap<Conversation, DialogNode>();
  private readonly nodes = new WeakMap<Conversation, DialogNode>();
  private readonly extraChoices = new WeakMap<Conversation, Page>();
  private readonly deposits = new WeakMap<Creature, Deposit>();
  readonly saved = keep(
    { homes: this.homes, nodes: this.nodes, extraChoices: this.extraChoices, deposits: this.deposits },
    () => this.zone.conversations.all().flatMap((conversation) => [conversation, conversation.player]),
  );
  /** A conversation whose node has been edited away is closed before anyone can answer. */
  readonly reference: Reference = {
    name: "dialog node",
    keyOf: (value) => ("variants" in value ? (value as DialogNode).source : undefined),
    find: ({ dialog, name }: NonNullable<DialogNode["source"]>) =>
      [...reachable([this.zone.content.dialogs.get(dialog)], allWays)].find(({ source }) => source!.name === name) ??
      lineAlone(""),
  };

  constructor(private readonly zone: Needs<"dialog", "conversations">) {
    zone.conversations.changed.on((player) => {
      const deposit = this.deposits.get(player);
      if (!deposit || zone.conversations.of(player)) return;
      this.deposits.delete(player);
      // The choice that ended the dialog may yet use it up.
      zone.kernel.scheduler.after(0, () => zone.scripts.closeDeposit(deposit, player, true));
    });
  }

  addTopic(topic: Topic): void {
    this.topics.push(topic);
    this.topics.sort((a, b) => a.rank - b.rank);
  }

  canTalk(npc: Creature): boolean {
    const { greeting, dialog } = npc.traits;
    return (
      npc.lastingId !== undefined ||
      greeting !== undefined ||
      dialog !== undefined ||
      this.topics.some((topic) => topic.concerns(npc))
    );
  }

  open(player: Creature, npc: Creature): Outcome {
    const { conversations, kernel } = this.zone;
    if (!this.canTalk(npc)) return refuse("nothing-to-say", `${npc.name} has nothing to say.`);
    // A disliked player gets only what was written for them.
    const isDisliked = snubs(npc, player);
    const whole = this.zone.content.dialogs.get(npc.traits.dialog ?? "");
    const tree = whole && (!isDisliked || this.isForDisliked(whole, player, npc)) ? whole : undefined;
    const greeting = !isDisliked || isForDisliked(npc.traits.greeting) ? npc.traits.greeting : undefined;
    const hasWords = Boolean(tree ?? greeting) || this.topics.some((topic) => topic.hasWordsFor?.(player, npc));
    const conversation = conversations.open(player, npc, hasWords);
    if ("ok" in conversation) return conversation;
    if (tree && greeting)
      kernel.events.emit("said", npc, { text: conversations.phrase(conversation, greeting), to: player.id });
    const [opening] = isDisliked ? [] : this.topics.flatMap((topic) => topic.greet?.(conversation) ?? []);
    const first = tree ?? lineAlone(greeting ?? NO_GREETING);
    const outcome = this.enter(conversation, first, opening);
    if (!outcome.ok) conversations.close(player, "goodbye");
    return outcome;
  }

  /** `number` counts from 1. With `turn`, the choice is refused unless it answers the current line. */
  choose(player: Creature, number: number, turn?: number): Outcome {
    const conversation = this.zone.conversations.of(player);
    if (!conversation) return NO_DIALOG;
    if (turn !== undefined && turn !== conversation.turn) return refuse("stale-choice", "The talk has moved on.");
    const shown = conversation.choices[number - 1];
    if (!shown) return refuse("bad-arguments", `There is no choice ${number}.`);
    const choice = [...this.choicesIn(conversation), this.goodbye(player)].find(
      ({ say, key = say }) => key === (shown.key ?? shown.say),
    );
    if (!choice?.isOpen()) return refuse("stale-choice", "You can no longer say that.");
    const shortfall = choice.shortfall?.();
    if (shortfall) return shortfall;
    this.zone.kernel.events.emit("said", player, { text: shown.say, to: player.id });
    return choice.take() ?? DONE;
  }

  /** Every `do` in an NPC's tree. */
  inlineScriptsOf({ traits }: Creature): InlineScript[] {
    const nodes = reachable([this.zone.content.dialogs.get(traits.dialog ?? "")], allWays);
    return [...nodes].flatMap((node) => [node, ...node.choices].flatMap(({ actions }) => actions ?? []));
  }

  /** Opens a dialog unless these two have one already. */
  keepTalking(player: Creature, npc: Creature): Outcome {
    return this.zone.conversations.of(player)?.npc === npc ? DONE : this.open(player, npc);
  }

  /** The NPC says a line that has choices of its own, which end with `answer`. */
  sayWithChoices(conversation: Conversation, line: Line, page: Page): void {
    this.extraChoices.set(conversation, page);
    this.interject(conversation, this.zone.conversations.phrase(conversation, line));
  }

  /** The NPC says a line, and the player has their node's choices. An earlier node's could pay them twice. */
  answer(conversation: Conversation, line: Line): void {
    this.extraChoices.delete(conversation);
    this.interject(conversation, this.zone.conversations.phrase(conversation, line));
  }

  /** The NPC says a text as it stands, and the dialog stays where it is. */
  interject(conversation: Conversation, text: string): void {
    this.zone.conversations.speak(conversation, text, this.choicesIn(conversation));
  }

  private choicesIn(conversation: Conversation): Choice[] {
    const node = this.nodes.get(conversation);
    return this.extraChoices.get(conversation)?.() ?? (node ? this.choicesAt(conversation, node) : []);
  }

  private goodbye(player: Creature): Choice {
    return { say: "Goodbye.", isOpen: () => true, take: () => this.zone.conversations.close(player, "goodbye") };
  }

  private isForDisliked(node: DialogNode, player: Creature, npc: Creature): boolean {
    const variant = node.variants.find(({ test }) => this.zone.scripts.allows(test, npc, player));
    return variant?.next ? this.isForDisliked(variant.next, player, npc) : isForDisliked(variant?.say ?? node.say);
  }

  private depositOf({ player }: Conversation): Deposit {
    return this.deposits.get(player) ?? this.deposits.set(player, []).get(player)!;
  }

  /** Whether a node's choices lead to goods that the dialog does not give for free. */
  private hasGoodsAhead(conversation: Conversation, node: DialogNode): boolean {
    const { scripts } = this.zone;
    const isFree = ({ test, actions, next }: DialogNode["choices"][number]) =>
      !test && !scripts.termsOf(actions).charges && !scripts.termsOf(next?.actions).charges;
    const starts = [this.homes.get(conversation), this.zone.content.dialogs.get(conversation.npc.traits.dialog ?? "")];
    const unpriced = starts.filter((start) => !scripts.termsOf(start?.actions).charges);
    const free = reachable(unpriced, ({ choices }) => choices.filter(isFree));
    return [...reachable([node], (each) => (free.has(each) ? [] : allWays(each)))]
      .filter((each) => !free.has(each))
      .flatMap((each) => [...(each === node ? [] : [each]), ...each.choices])
      .some(({ actions }) => scripts.termsOf(actions).sells);
  }

  /** Whether these actions take a price for what a later choice gives. */
  private isDeposit(
    conversation: Conversation,
    actions: InlineScript | undefined,
    node: DialogNode | undefined,
  ): boolean {
    const { charges, sells } = this.zone.scripts.termsOf(actions);
    return charges && !sells && node !== undefined && this.hasGoodsAhead(conversation, node);
  }

  /** A node whose price cannot be paid is refused, and is not said. */
  private enter(
    conversation: Conversation,
    node: DialogNode,
    opening?: Line,
    deposit = this.depositOf(conversation),
  ): Outcome {
    const { scripts, conversations } = this.zone;
    const { npc, player } = conversation;
    const variant = node.variants.find(({ test }) => scripts.allows(test, npc, player));
    if (variant?.next) return this.enter(conversation, variant.next, opening, deposit);
    const { actions } = node;
    const outcome =
      scripts.check([{ actions }], npc, player) ??
      scripts.perform(actions, npc, player, this.isDeposit(conversation, actions, node), deposit);
    if (!outcome.ok) return outcome;
    if (deposit.length > 0 && !this.hasGoodsAhead(conversation, node)) scripts.closeDeposit(deposit, player, false);
    if (!this.homes.has(conversation)) this.homes.set(conversation, node);
    this.nodes.set(conversation, node);
    this.extraChoices.delete(conversation);
    const text = conversations.phrase(conversation, opening ?? variant?.say ?? node.say);
    conversations.speak(conversation, text, this.choicesAt(conversation, node));
    return DONE;
  }

  private choicesAt(conversation: Conversation, node: DialogNode): Choice[] {
    const { scripts, conversations } = this.zone;
    const { npc, player } = conversation;
    const choices: Choice[] = node.choices.map(({ say, test, actions, next }, index) => ({
      key: `${index}`,
      say: scripts.fill(say, npc, player),
      isOpen: () => scripts.allows(test, npc, player),
      shortfall: () => scripts.check([{ actions }, ...(next ? [next] : [])], npc, player),
      take: () => {
        const hasSequel = next !== undefined && hasActions(next);
        const deposit = this.depositOf(conversation);
        const goesOn = hasSequel || this.isDeposit(conversation, actions, next);
        const outcome = scripts.perform(actions, npc, player, goesOn, deposit);
        // A last choice that does something is an outcome, such as a lost bet. One that does nothing is a goodbye.
        if (outcome.ok && actions && !next) scripts.closeDeposit(deposit, player, false);
        // The next node's actions are part of the choice, even if that has ended the dialog.
        const hasLastWord = () => snubs(npc, player) && isForDisliked(next?.say);
        if (!outcome.ok || !(hasSequel || conversations.isOpen(conversation) || hasLastWord())) return outcome;
        if (!next) return conversations.close(player, "goodbye");
        const entry = this.enter(conversation, next, undefined, deposit);
        // The node's price was for what the choice gave.
        if (scripts.termsOf(actions).sells) scripts.closeDeposit(deposit, player, false);
        // This choice has had its effect, and must not be left on offer.
        if (!entry.ok && actions) conversations.close(player, "goodbye");
        return entry;
      },
    }));
    if (!this.isHome(conversation, node)) return choices;
    const topics = this.topics
      .flatMap((topic) =>
        (topic.choices?.(conversation) ?? []).map((choice) => ({
          ...choice,
          key: `${topic.rank} ${choice.key ?? choice.say}`,
        })),
      )
      .filter((choice) => !conversation.isDisliked || choice.isForDisliked);
    if (choices.length === 0 && topics.length > 0) choices.push(this.goodbye(player));
    // A goodbye stays last.
    return choices.toSpliced(node.choices.at(-1)?.next ? choices.length : -1, 0, ...topics);
  }

  private isHome(conversation: Conversation, node: DialogNode): boolean {
    return (
      node === this.homes.get(conversation) ||
      node === this.zone.content.dialogs.get(conversation.npc.traits.dialog ?? "")
    );
  }
}

export const topicKeys = {
  topics: z
    .record(text, line)
    .default({})
    .describe("What a player can say in its dialog, and its answer. Adds to its type's."),
};

/** The questions and answers that an NPC has from its types, beside any tree of its own. */
export class CommonTopics implements Topic {
  readonly rank = 40;
  constructor(private readonly dialogs: Dialogs) {}

  concerns({ traits }: Creature): boolean {
    return Object.keys(traits.topics).length > 0;
  }

  hasWordsFor(_player: Creature, { traits }: Creature): boolean {
    return Object.values(traits.topics).some(isForDisliked);
  }

  choices(conversation: Conversation): Choice[] {
    const choice = ([say, answer]: [string, Line]) => ({
      say,
      isForDisliked: isForDisliked(answer),
      isOpen: () => true,
      take: () => this.dialogs.answer(conversation, answer),
    });
    return Object.entries(conversation.npc.traits.topics).map(choice);
  }
}
