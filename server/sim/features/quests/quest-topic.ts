import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { keep, savable } from "../../core/saving.js";
import { Signal } from "../../core/signal.js";
import type { Choice, Conversation } from "../dialog/conversations.js";
import type { Topic } from "../dialog/dialogs.js";
import type { Quest } from "./quest.js";
import type { Task } from "./quests.js";

const THANKS = { distrustful: "About time.", cordial: "Thank you." };

const offerPage = savable(
  "quest offer",
  ({ questTopic }: { questTopic: QuestTopic }, conversation: Conversation, id: string) =>
    () =>
      questTopic.answersToOffer(conversation, id),
);

/** Offers quests, and takes the steps that are done by talking. */
export class QuestTopic implements Topic {
  readonly rank = 20;
  /** A kind of NPC has come to the zone for the first time, and has a quest to give. */
  readonly giverArrived = new Signal<void>();
  private readonly kindsHere = new Set<string>();
  /** Clients tell an NPC's kind from its id, which it keeps through a rename. These are by that kind. */
  private readonly renamedKinds = new Map<string, string>();
  readonly saved = keep({ kindsHere: this.kindsHere, renamedKinds: this.renamedKinds });

  constructor(private readonly zone: Needs<"quests", "quests" | "escorts">) {
    zone.population.created.on(({ kind }) => {
      if (this.kindsHere.has(kind)) return;
      this.kindsHere.add(kind);
      if (this.givenBy(kind).length > 0) this.giverArrived.emit();
    });
  }

  concerns(npc: Creature): boolean {
    return this.zone.content.questsWith.size > 0 && this.zone.content.questsWith.has(npc.kind);
  }

  greet({ player, npc }: Conversation) {
    const { quests, escorts } = this.zone;
    // An NPC on the move may not stay for a choice to be made.
    for (const task of escorts.isFree(npc) ? [] : quests.tasksWith(player, npc.kind))
      if (task.step.kind === "escort") escorts.ask(task, npc);
    const tasks = quests.tasksWith(player, npc.kind).filter(({ step }) => step.kind === "talk");
    for (const task of tasks) quests.credit(task);
    return tasks.find(({ step }) => step.say)?.step.say;
  }

  choices(conversation: Conversation): Choice[] {
    const { player, npc } = conversation;
    return [
      ...this.zone.quests.tasksWith(player, npc.kind).flatMap((task) => this.stepChoice(conversation, task) ?? []),
      ...this.givenBy(npc.kind).map((quest) => this.offer(conversation, quest)),
    ];
  }

  /** Whether a marker here could change with nothing happening to the player. */
  get hasConditions(): boolean {
    return this.givenHere().some(({ test }) => test);
  }

  /** What to show over each kind of NPC. */
  markersFor(player: Creature): Map<string, "step" | "offer"> {
    const { quests } = this.zone;
    const markers = new Map<string, "step" | "offer">();
    for (const quest of this.givenHere()) if (quests.isOffered(player, quest)) markers.set(quest.giver!, "offer");
    for (const task of quests.tasksOf(player)) {
      const isReady = task.step.kind !== "kill" && (!task.step.item || this.hasGoods(task));
      for (const kind of isReady ? task.step.npcs : []) markers.set(kind, "step");
    }
    for (const [former, kind] of this.renamedKinds) if (markers.has(kind)) markers.set(former, markers.get(kind)!);
    return markers;
  }

  rename(kindOf: (former: string) => string): void {
    for (const former of [...this.kindsHere]) {
      const kind = kindOf(former);
      this.kindsHere.add(kind);
      if (kind === former) this.renamedKinds.delete(former);
      else this.renamedKinds.set(former, kind);
    }
  }

  answersToOffer(conversation: Conversation, id: string): Choice[] {
    const { quests, dialogs } = this.zone;
    const quest = quests.all.get(id);
    const isOpen = () => quest !== undefined && quests.isOffered(conversation.player, quest);
    const accept = () => {
      quests.start(conversation.player, quest!);
      dialogs.answer(conversation, quest!.accepted);
    };
    return [
      { say: "I will do it.", isOpen, take: accept },
      { say: "Not now.", isOpen: () => true, take: () => dialogs.answer(conversation, "As you wish.") },
    ];
  }

  private givenHere(): Quest[] {
    return [...this.kindsHere].flatMap((kind) => this.givenBy(kind));
  }

  private givenBy(kind: string): Quest[] {
    return this.zone.content.questsWith.get(kind)?.filter(({ giver }) => giver === kind) ?? [];
  }

  private hasGoods(task: Task): boolean {
    return this.zone.quests.countOf(task) >= task.step.count;
  }

  private offer(conversation: Conversation, quest: Quest): Choice {
    const { quests, dialogs } = this.zone;
    return {
      key: quest.id,
      say: `Is there work for me? (${quest.name})`,
      isOpen: () => quests.isOffered(conversation.player, quest),
      take: () =>
        dialogs.sayWithChoices(conversation, quest.offer, offerPage({ questTopic: this }, conversation, quest.id)),
    };
  }

  private stepChoice(conversation: Conversation, task: Task): Choice | undefined {
    const { quests, dialogs, inventories, escorts, conversations } = this.zone;
    const { player, npc } = conversation;
    const { quest, step } = task;
    const choice = (say: string, isOpen: () => boolean, take: Choice["take"]) => ({
      key: `${quest.id} ${task.progress.step}`,
      say: `${say} (${quest.name})`,
      isOpen,
      take,
    });
    const finish = () => {
      const goods = quests.goodsFor(task);
      const refusal = quests.requestGoods(task, goods, true);
      if (refusal) return refusal;
      for (const item of goods) inventories.remove(player, item);
      quests.credit(task);
      return dialogs.answer(conversation, step.say ?? THANKS);
    };
    const lead = () => {
      conversations.close(player, "goodbye");
      escorts.ask(task, npc);
    };
    if (step.kind === "talk") return choice("One more thing.", () => true, finish);
    if (step.kind === "escort") return choice("Follow me.", () => escorts.isFree(npc), lead);
    return step.item ? choice("I have brought this for you.", () => this.hasGoods(task), finish) : undefined;
  }
}
