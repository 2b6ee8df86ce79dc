import { z } from "zod";
import { refuse } from "../../core/events.js";
import { reference } from "../../core/vocabulary.js";
import { defineAction, defineCondition } from "../scripts/word.js";

const stage = z.strictObject({
  name: reference("quests"),
  is: z.enum(["new", "active", "done"]).default("active"),
  step: z.int().min(1).optional(),
});

export const questCondition = defineCondition({
  name: "quest",
  args: z.union([reference("quests").transform((name) => stage.parse({ name })), stage]),
  sentence: "They are on the quest {value}, or `{ name, is, step }` holds. It is `new`, `active` or `done`.",
  isAboutSomeone: true,
  test({ name, is, step }, { subject }) {
    const { underway, finished } = subject.sheet.story;
    const progress = underway.get(name);
    if (!progress) return is === (finished.has(name) ? "done" : "new");
    return is === "active" && (step === undefined || step === progress.step + 1);
  },
});

export const startQuestAction = defineAction({
  name: "startQuest",
  args: reference("quests"),
  sentence: "Give the target the quest {value}, whatever their band, unless they have it or have done it.",
  target: "cause",
  defer: (id) => id,
  obstacle: (id, { stage: { quests }, target }) =>
    quests.isNewTo(target, quests.all.get(id)!) ? undefined : refuse("not-wanted", "You have had that quest already."),
  run: (id, { stage: { quests }, target }) => quests.start(target, quests.all.get(id)!),
});

export const advanceQuestAction = defineAction({
  name: "advanceQuest",
  args: reference("quests"),
  sentence: "End the target's step of the quest {value}, if they are at a `wait` step.",
  target: "cause",
  defer: (id) => id,
  obstacle: (id, { stage: { quests }, target }) =>
    quests.taskIn(target, id)?.step.kind === "wait" ? undefined : refuse("not-wanted", "That is not wanted just now."),
  run(id, { stage: { quests }, target }) {
    const task = quests.taskIn(target, id);
    if (task?.step.kind === "wait") quests.credit(task);
  },
});
