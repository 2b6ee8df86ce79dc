import { reference } from "../../kernel/vocabulary.js";
import { defineAction } from "../words.js";

export const advanceQuestAction = defineAction({
  name: "advanceQuest",
  args: reference("quests"),
  sentence: "End the target's step of the quest {value}, if they are at a `wait` step.",
  target: "cause",
  run(id, { stage: { quests }, target }) {
    const task = quests.taskIn(target, id);
    if (task?.step.kind === "wait") quests.credit(task);
  },
});
