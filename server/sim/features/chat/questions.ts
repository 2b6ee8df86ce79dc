import type { Line } from "../../core/creatures/bands.js";
import type { Creature } from "../../core/creatures/creature.js";
import { DONE } from "../../core/events.js";
import type { Needs } from "../../core/needs.js";
import { type Saved, savable } from "../../core/saving.js";
import type { Timer } from "../../core/scheduler.js";
import { Signal } from "../../core/signal.js";
import { plainLine } from "../../core/text.js";
import type { Conversation } from "../dialog/conversations.js";
import { describeSpeakers, type Question } from "./responder.js";
import { openActions, takeAction } from "./responder-actions.js";

const MAX_ANSWER_LENGTH = 2000;
const MAX_EXCHANGES = 10;

export { defineResponder, type Question, type Responder } from "./responder.js";

/** An answer as it comes, which may be anything that a model wrote. */
interface Reply {
  text?: unknown;
  action?: unknown;
}

function notOffered(action: unknown, { actions }: Question): string {
  const picked = typeof action === "string" ? JSON.stringify(action.slice(0, 40)) : "something that is no name";
  return `it picked ${picked}, and was offered ${actions.map(({ name }) => `"${name}"`).join(", ") || "no action"}`;
}

interface Pending {
  question: Question;
  conversation: Conversation;
  limit: Timer;
  fallback: Line;
}

/** The NPC says a reply, or with none its fallback line. */
export function sayReply(
  { dialogs, conversations }: Needs<"chat">,
  conversation: Conversation,
  fallback: Line,
  reply = "",
): void {
  dialogs.interject(conversation, plainLine(reply) || conversations.phrase(conversation, fallback));
}

const giveUp = savable(
  "question limit",
  ({ questions }: { questions: Questions }, name: string) =>
    () =>
      questions.giveUp(name),
);

const askAgain = savable(
  "question",
  ({ questions }: { questions: Questions }, name: string) =>
    () =>
      questions.askAgain(name),
);

/** Questions that are out with a responder. The host carries them there, and brings each answer back to `settle`. */
export class Questions {
  readonly asked = new Signal<Question>();
  readonly settled = new Signal<Question>();
  /** By player's id. Each has at most one out, even if they close the dialog, because answers may cost money. */
  private readonly pending = new Map<string, Pending>();
  private readonly histories = new WeakMap<Conversation, Question["history"]>();
  private count = 0;

  constructor(private readonly zone: Needs<"chat">) {
    zone.population.gone.on((player) => {
      const question = this.pending.get(player.id)?.question;
      if (question && !player.present) this.settle(question);
    });
  }

  isAwaitedBy(player: Creature): boolean {
    return this.pending.has(player.id);
  }

  ask(
    conversation: Conversation,
    asking: { responder: string; text: string; timeLimit: number; fallback: Line },
  ): void {
    const { kernel, conversations } = this.zone;
    const { player } = conversation;
    const question: Question = {
      id: ++this.count,
      responder: asking.responder,
      text: asking.text,
      zone: kernel.zoneId,
      ...describeSpeakers(this.zone, conversation),
      actions: openActions(this.zone, conversation).map(({ name, description }) => ({ name, description })),
      history: this.histories.get(conversation) ?? [],
    };
    const limit = kernel.scheduler.after(asking.timeLimit * 1000, giveUp({ questions: this }, player.id));
    this.pending.set(player.id, { question, conversation, limit, fallback: asking.fallback });
    conversations.changed.emit(player);
    this.asked.emit(question);
  }

  save() {
    const talks = this.zone.conversations.all().filter((conversation) => this.histories.has(conversation));
    return {
      pending: Array.from(this.pending.values(), ({ question, ...rest }) => ({
        question: { ...question, npc: { ...question.npc, traits: undefined } },
        ...rest,
      })),
      histories: new Map(talks.map((conversation) => [conversation, this.histories.get(conversation)!])),
      count: this.count,
    };
  }

  /** The calls that were out ended with the process that made them, so they are made again once the zone runs. */
  restore({ pending, histories, count }: Saved<Questions>): void {
    for (const { question, ...rest } of pending) {
      // Older snapshots hold less of a question.
      const now = describeSpeakers(this.zone, rest.conversation);
      const player = { ...now.player, ...question.player };
      const npc = { ...now.npc, ...question.npc, traits: now.npc.traits };
      this.pending.set(player.id, { ...rest, question: { ...question, player, npc, actions: question.actions ?? [] } });
      this.zone.kernel.scheduler.after(0, askAgain({ questions: this }, player.id));
    }
    for (const [conversation, history] of histories) this.histories.set(conversation, history);
    this.count = count;
  }

  /** Unless the answer would be dropped, or its responder has gone. */
  askAgain(name: string): void {
    const { conversations, content, kernel } = this.zone;
    const pending = this.pending.get(name);
    if (!pending || !conversations.isOpen(pending.conversation) || pending.limit.dueAt! <= kernel.now) return;
    if (content.responders.has(pending.question.responder)) this.asked.emit(pending.question);
  }

  giveUp(name: string): void {
    this.settle(this.pending.get(name)!.question);
  }

  /** Takes a responder's answer. Like a command, it is an input that comes between ticks. */
  answer(question: Question, result: { answer: unknown } | { failure: string }): void {
    const { answer } = "answer" in result ? result : {};
    const { text, action = null } = (typeof answer === "string" ? { text: answer } : (answer ?? {})) as Reply;
    const picked = question.actions.find(({ name }) => name === action)?.name;
    const isUnknown = action !== null && picked === undefined;
    const message = "failure" in result ? result.failure : isUnknown ? notOffered(action, question) : undefined;
    const what = `the responder "${question.responder}"`;
    if (message !== undefined) this.zone.kernel.events.emit("failed", question.npc, { what, message });
    // Its words may promise what it will not do.
    this.settle(question, typeof text === "string" && !isUnknown ? text : undefined, picked);
  }

  /** An answer that comes too late, or after the dialog has closed, is dropped. */
  private settle(question: Question, text?: string, action?: string): void {
    const { conversations, population } = this.zone;
    const pending = this.pending.get(question.player.id);
    if (pending?.question.id !== question.id) return;
    const { conversation, limit } = pending;
    this.pending.delete(question.player.id);
    limit.cancel();
    this.settled.emit(question);
    if (conversations.isOpen(conversation)) this.reply(pending, text?.slice(0, MAX_ANSWER_LENGTH), action);
    else if (population.get(question.player.id)) conversations.changed.emit(conversation.player);
  }

  private reply({ question, conversation, fallback }: Pending, text = "", action?: string): void {
    const outcome = action === undefined ? DONE : takeAction(this.zone, conversation, action);
    if (!outcome.ok) {
      const { reason, message } = outcome;
      this.zone.kernel.events.emit("refused", conversation.player, { command: "say", reason, message });
      sayReply(this.zone, conversation, fallback);
      return;
    }
    const answer = action === undefined || plainLine(text) ? text : "…";
    const exchange = { question: question.text, answer, ...(action !== undefined && { action }) };
    if (answer) this.histories.set(conversation, [...question.history, exchange].slice(-MAX_EXCHANGES));
    sayReply(this.zone, conversation, fallback, answer);
  }
}
