import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import type { Services } from "../../core/needs.js";
import { digest } from "../../core/random.js";
import { keep, savable } from "../../core/saving.js";
import { abandon, journal } from "./commands.js";
import { Escorts, escortRules } from "./escorts.js";
import { loadQuests } from "./load.js";
import type { Quest } from "./quest.js";
import { QuestTopic } from "./quest-topic.js";
import { Quests } from "./quests.js";
import * as words from "./words.js";

const declaration = {
  name: "quests",
  needs: ["allies"],
  isRequired: true,
  keys: { rules: escortRules },
  events: {
    accepted: event<{ quest: string; name: string }>({ audience: "who", durable: true }),
    /** `task` is what to do next. */
    progressed: event<{ quest: string; name: string; step: number; task: string; count: number; needed: number }>({
      audience: "who",
      durable: true,
    }),
    completed: event<{ quest: string; name: string }>({ audience: "who", durable: true }),
    abandoned: event<{ quest: string; name: string }>({ audience: "who", durable: true }),
  },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    quests: Declared<typeof declaration, { quests: Quests; escorts: Escorts; questTopic: QuestTopic }>;
  }
}

declare module "../../core/definitions.js" {
  interface Definitions {
    quests: ReadonlyMap<string, Quest>;
    /** By kind of NPC: the quests that it gives, or has a part in by talking. */
    questsWith: ReadonlyMap<string, readonly Quest[]>;
  }
}

const followEdits = savable(
  "quest edits",
  ({ population, quests }: Pick<Services<"quests">, "population" | "quests">) =>
    () => {
      for (const player of population.players.values()) quests.followEdits(player);
    },
);

/** Tasks that NPCs give, and their rewards. */
export const questsFeature = defineFeature({
  ...declaration,
  commands: [journal, abandon],
  words: Object.values(words),
  load: loadQuests,
  install(zone) {
    const quests = new Quests(zone);
    const escorts = new Escorts(zone.with({ quests }));
    const questTopic = new QuestTopic(zone.with({ quests, escorts }));
    zone.dialogs.addTopic(questTopic);
    const reload = followEdits(zone.with({ quests }));
    const edits = {
      save: () => digest(Array.from(quests.all.values(), (quest) => quest.digest).join()),
      restore(was: number) {
        // Nobody would hear of it during a restore, and renames have yet to be followed.
        if (was !== edits.save()) zone.kernel.scheduler.after(0, reload);
      },
    };
    return { quests, escorts, questTopic, reload, ...keep({ escorts: escorts.saved, topic: questTopic.saved, edits }) };
  },
});
