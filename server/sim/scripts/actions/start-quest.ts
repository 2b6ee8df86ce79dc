import { reference } from "../../kernel/vocabulary.js";
import { defineAction } from "../words.js";

export const startQuestAction = defineAction({
  name: "startQuest",
  args: reference("quests"),
  sentence: "Give the target the quest {value}, whatever their band, unless they have it or have done it.",
  target: "cause",
  run: (id, { stage: { quests }, target }) => quests.start(target, quests.all.get(id)!),
});
