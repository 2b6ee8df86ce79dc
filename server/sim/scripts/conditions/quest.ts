import { z } from "zod";
import { reference } from "../../kernel/vocabulary.js";
import { defineCondition } from "../words.js";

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
