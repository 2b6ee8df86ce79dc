import { z } from "zod";
import { line, NEUTRAL } from "../../core/creatures/bands.js";
import type { Creature } from "../../core/creatures/creature.js";
import { minutesPassed } from "../../core/day.js";
import { DONE, type Outcome, type Refusal, refuse } from "../../core/events.js";
import type { Needs } from "../../core/needs.js";
import { Signal } from "../../core/signal.js";
import { NAMES, VARIABLE } from "../../core/text.js";
import type { InlineScript } from "../../core/vocabulary.js";
import { label, own, type Parsed, seconds, spaced } from "../../core/vocabulary.js";
import type { Conversation } from "../dialog/conversations.js";
import type { Topic } from "../dialog/dialogs.js";
import type { Brain, Reply } from "./aiml/brain.js";
import { type ChatMemory, newChatMemory } from "./aiml/memory.js";
import type { ChatHost } from "./aiml/scope.js";
import { sayReply } from "./questions.js";
import { type ResponderAction, responderActions } from "./responder-actions.js";

/** A world begins on 1 January 2000, for AIML's `<date>`. */
const FIRST_DAY = 946_684_800_000;
const REPORT_EVERY_MS = 60_000;

export const chatKeys = {
  fallback: line.default("I do not follow you.").describe("What it says when it has no answer, or none in time."),
  properties: z
    .record(label.toLowerCase(), z.string().max(200))
    .default({})
    .describe("For AIML's `<bot>`. `name` is the NPC's."),
  responder: label
    .optional()
    .describe("A responder from the game's code. It is asked whatever the AIML cannot answer."),
  timeLimit: seconds.min(0.1).max(120).default(10).describe("How long the responder may take."),
  responderActions,
};

export type Chatter = Parsed<typeof chatKeys> & { brain?: Brain; repertoire?: readonly ResponderAction[] };

declare module "../../core/creatures/sheet.js" {
  interface Recollection extends ChatMemory {}
}

/** NPCs that answer free text, from AIML or from a game's responder. */
export class Chats implements Topic {
  readonly rank = 60;
  readonly consulted = new Signal<Reply>();
  /** When each personality last had a failure reported. */
  readonly reportedAt = new Map<string | undefined, number>();

  constructor(private readonly zone: Needs<"chat", "questions">) {}

  concerns(npc: Creature): boolean {
    return this.chatterOf(npc) !== undefined;
  }

  obstacleToSpeech({ npc, player }: Conversation): Refusal | undefined {
    const isWaiting = this.concerns(npc) && this.zone.questions.isAwaitedBy(player);
    return isWaiting ? refuse("busy", "Wait for the answer to your last question.") : undefined;
  }

  /** Has the NPC answer, if it is one that listens. A reply whose price cannot be paid is refused, and is not said. */
  hear(conversation: Conversation, text: string): Outcome {
    const { conversations, questions } = this.zone;
    const { npc } = conversation;
    const chatter = this.chatterOf(npc);
    if (!chatter) return DONE;
    const snub = conversations.snub(conversation, chatter.fallback);
    if (snub) return snub;
    const { reply, acted } = this.consult(chatter, conversation, text);
    if (acted?.ok === false) return acted;
    const { responder, timeLimit, fallback } = chatter;
    if (reply || acted) sayReply(this.zone, conversation, fallback, reply || "…");
    else if (responder) questions.ask(conversation, { responder, timeLimit, fallback, text });
    else sayReply(this.zone, conversation, fallback);
    return DONE;
  }

  private chatterOf({ traits: { personality } }: Creature): Chatter | undefined {
    const chatter = personality === undefined ? undefined : this.zone.content.personalities.get(personality);
    return chatter?.brain || chatter?.responder ? chatter : undefined;
  }

  private consult(chatter: Chatter, { npc, player }: Conversation, text: string) {
    const { kernel, scripts, day } = this.zone;
    const inlineScripts: InlineScript[] = [];
    let acted: Outcome | undefined;
    if (!chatter.brain) return { reply: "", acted };
    const { chats } = player.sheet.story;
    const memory = chats.get(npc.kind) ?? chats.set(npc.kind, newChatMemory()).get(npc.kind)!;
    const host: ChatHost = {
      random: kernel.random,
      id: player.id,
      date: () => FIRST_DAY + minutesPassed(kernel.now, day) * 60_000,
      property: (name) => own(chatter.properties, name) ?? (name === "name" ? npc.name : undefined),
      read: (name) => this.read(name, npc, player),
      allows: (script) => scripts.allows(script, npc, player),
      perform: (script) => void inlineScripts.push(script),
    };
    const answer = chatter.brain.reply(text, memory, host);
    const { text: reply, warning } = answer;
    const sequence = inlineScripts.map((actions) => ({ actions }));
    acted = scripts.check(sequence, npc, player);
    for (const script of inlineScripts)
      if (acted?.ok !== false) acted = scripts.perform(script, npc, player, inlineScripts.length > 1);
    this.consulted.emit(answer);
    if (warning) this.complain(npc, warning);
    return { reply, acted };
  }

  /** A script's variable, or `game.` and one of the names that a script's text can hold, `band` or `level`. */
  private read(name: string, npc: Creature, player: Creature): string | undefined {
    const [, fact] = /^game\.(\w+)$/.exec(name.toLowerCase()) ?? [];
    if (fact === "band") return spaced(npc.bandTowards(player) ?? NEUTRAL);
    if (fact === "level") return `${player.level}`;
    const word = VARIABLE.test(name) ? name : NAMES.find((each) => each === fact);
    return word && this.zone.scripts.fill(`{${word}}`, npc, player);
  }

  private complain(npc: Creature, message: string): void {
    const { now, events } = this.zone.kernel;
    if (now < (this.reportedAt.get(npc.traits.personality) ?? Number.NEGATIVE_INFINITY) + REPORT_EVERY_MS) return;
    this.reportedAt.set(npc.traits.personality, now);
    events.emit("failed", npc, { what: `the personality "${npc.traits.personality}"`, message });
  }
}
