import { z } from "zod";
import { isForTheSnubbed, type Line, line } from "../../core/creatures/bands.js";
import type { Creature } from "../../core/creatures/creature.js";
import { text } from "../../core/text.js";
import type { Parsed } from "../../core/vocabulary.js";
import type { Choice, Conversation } from "./conversations.js";
import type { Dialogs, Topic } from "./dialogs.js";

export const topicKeys = {
  topics: z
    .record(text, line)
    .default({})
    .describe("What a player can say in its dialog, and its answer. Adds to its type's."),
};

declare module "../../core/creatures/creature.js" {
  interface Traits extends Parsed<typeof topicKeys> {}
}

/** The questions and answers that an NPC has from its types, beside any tree of its own. */
export class CommonTopics implements Topic {
  readonly rank = 40;
  constructor(private readonly dialogs: Dialogs) {}

  concerns({ traits }: Creature): boolean {
    return Object.keys(traits.topics).length > 0;
  }

  hasWordsFor(_player: Creature, { traits }: Creature): boolean {
    return Object.values(traits.topics).some(isForTheSnubbed);
  }

  choices(conversation: Conversation): Choice[] {
    const choice = ([say, answer]: [string, Line]) => ({
      say,
      isForTheSnubbed: isForTheSnubbed(answer),
      isOpen: () => true,
      take: () => this.dialogs.answer(conversation, answer),
    });
    return Object.entries(conversation.npc.traits.topics).map(choice);
  }
}
