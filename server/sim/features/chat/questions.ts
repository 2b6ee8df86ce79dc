import { type Band, type Line, NEUTRAL } from "../../core/creatures/bands.js";
import type { Creature, Traits } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { type Saved, savable } from "../../core/saving.js";
import type { Timer } from "../../core/scheduler.js";
import { Signal } from "../../core/signal.js";
import { plainLine } from "../../core/text.js";
import type { Conversation } from "../dialog/conversations.js";

const MAX_ANSWER_LENGTH = 2000;
const MAX_EXCHANGES = 10;

/** What a player has said, for a game's own responder. */
export interface Question {
  /** Numbers it in its zone. */
  readonly id: number;
  readonly responder: string;
  readonly text: string;
  readonly zone: string;
  readonly player: { readonly name: string; readonly level: number; readonly band: Band };
  readonly npc: { readonly id: string; readonly name: string; readonly traits: Readonly<Traits> };
  /** The responder's latest exchanges in this conversation, oldest first. */
  readonly history: readonly { readonly question: string; readonly answer: string }[];
}

/** A game's own source of replies, such as a language model. */
export interface Responder {
  /** What a personality's `responder` calls it. */
  readonly name: string;
  /** With no text, or if it throws, the NPC says its fallback line. `signal` aborts when the answer is no longer wanted. */
  respond(question: Question, signal: AbortSignal): PromiseLike<string | undefined> | string | undefined;
}

export const defineResponder = (responder: Responder): Responder => responder;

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
  /** By player's name. Each has at most one out, even if they close the dialog, because answers may cost money. */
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
    const { player, npc } = conversation;
    const question: Question = {
      id: ++this.count,
      responder: asking.responder,
      text: asking.text,
      zone: kernel.zoneId,
      player: { name: player.id, level: player.level, band: npc.bandTowards(player) ?? NEUTRAL },
      npc: { id: npc.id, name: npc.name, traits: npc.traits },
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
      pending: Array.from(this.pending.values(), ({ question: { npc, ...question }, ...rest }) => ({
        question,
        ...rest,
      })),
      histories: new Map(talks.map((conversation) => [conversation, this.histories.get(conversation)!])),
      count: this.count,
    };
  }

  /** The calls that were out ended with the process that made them, so they are made again once the zone runs. */
  restore({ pending, histories, count }: Saved<Questions>): void {
    for (const { question, ...rest } of pending) {
      const { id, name, traits } = rest.conversation.npc;
      this.pending.set(question.player.name, { ...rest, question: { ...question, npc: { id, name, traits } } });
      this.zone.kernel.scheduler.after(0, askAgain({ questions: this }, question.player.name));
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
  answer(question: Question, { answer, failure }: { answer?: string; failure?: string }): void {
    const what = `the responder "${question.responder}"`;
    if (failure !== undefined) this.zone.kernel.events.emit("failed", question.npc, { what, message: failure });
    this.settle(question, answer);
  }

  /** An answer that comes too late, or after the dialog has closed, is dropped. */
  settle(question: Question, given?: string): void {
    const { conversations, population } = this.zone;
    const pending = this.pending.get(question.player.name);
    if (pending?.question.id !== question.id) return;
    const { conversation, limit, fallback } = pending;
    const answer = given?.slice(0, MAX_ANSWER_LENGTH);
    this.pending.delete(question.player.name);
    limit.cancel();
    this.settled.emit(question);
    if (answer)
      this.histories.set(
        conversation,
        [...question.history, { question: question.text, answer }].slice(-MAX_EXCHANGES),
      );
    if (conversations.isOpen(conversation)) sayReply(this.zone, conversation, fallback, answer);
    else if (population.get(question.player.name)) conversations.changed.emit(conversation.player);
  }
}
