import { type Band, NEUTRAL } from "../../core/creatures/bands.js";
import type { Traits } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import type { Conversation } from "../dialog/conversations.js";
import type { Crime } from "../factions/standings.js";

/** What a player has said, for a game's own responder. */
export interface Question {
  /** Numbers it in its zone. */
  readonly id: number;
  readonly responder: string;
  readonly text: string;
  readonly zone: string;
  readonly player: {
    readonly id: string;
    readonly name: string;
    readonly level: number;
    /** How the NPC's faction regards them. */
    readonly band: Band;
    /** Those under way, with what to do next, and then those that are done. */
    readonly quests: readonly {
      readonly id: string;
      readonly name: string;
      readonly done: boolean;
      readonly task?: string;
    }[];
  };
  readonly npc: {
    readonly id: string;
    readonly name: string;
    /** Its `long`, or else its `short`. */
    readonly description?: string;
    readonly faction?: string;
    /** What its routine has it do, such as `sweep`. */
    readonly activity?: string;
    /** The crimes that it would tell anyone of, oldest first. There is a `culprit` only if someone saw them. */
    readonly rumours: readonly {
      readonly crime: Crime;
      readonly victim: string;
      readonly culprit?: string;
      /** Whether it saw that itself. */
      readonly seen: boolean;
    }[];
    readonly traits: Readonly<Traits>;
  };
  /** Those of the personality's `responder actions` that are open to this player. */
  readonly actions: readonly { readonly name: string; readonly description: string }[];
  /** The responder's latest exchanges in this conversation, oldest first. */
  readonly history: readonly { readonly question: string; readonly answer: string; readonly action?: string }[];
}

/** What the NPC says, with the name of one of the question's `actions` if it is to do that too. */
export type Answer = string | { text?: string | null; action?: string | null } | undefined;

/** A game's own source of replies, such as a language model. */
export interface Responder {
  /** What a personality's `responder` calls it. */
  readonly name: string;
  /** With no answer, or if it throws, the NPC says its fallback line. `signal` aborts when the answer is no longer wanted. */
  respond(question: Question, signal: AbortSignal): PromiseLike<Answer> | Answer;
}

export const defineResponder = (responder: Responder): Responder => responder;

/** It has only names and no identities, since a responder may pass it all to another service. */
export function describeSpeakers(
  { content, quests, npcMemory }: Needs<"chat">,
  { player, npc }: Conversation,
): Pick<Question, "player" | "npc"> {
  const underway = quests
    .tasksOf(player)
    .map(({ quest: { id, name }, step }) => ({ id, name, done: false, task: step.task }));
  const done = [...player.sheet.story.finished].flatMap((id) => {
    const quest = content.quests.get(id);
    return quest ? { id, name: quest.name, done: true } : [];
  });
  const { traits } = npc;
  return {
    player: {
      ...{ id: player.id, name: player.name, level: player.level },
      band: npc.bandTowards(player) ?? NEUTRAL,
      quests: [...underway, ...done],
    },
    npc: {
      ...{ id: npc.id, name: npc.name, faction: npc.faction?.id, activity: npc.activity, traits },
      description: traits.long ?? traits.short,
      rumours: npcMemory
        .rumoursOf(npc)
        .map(({ crime, victim, culprit, wasSeen }) => ({ crime, victim, culprit: culprit?.name, seen: wasSeen })),
    },
  };
}
