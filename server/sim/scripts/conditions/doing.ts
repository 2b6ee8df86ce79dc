import { term } from "../../kernel/vocabulary.js";
import { defineCondition } from "../words.js";

export const doingCondition = defineCondition({
  name: "doing",
  args: term.meta({ mentions: "activity" }),
  sentence: "The owner's routine has it doing {value}.",
  owners: ["creature"],
  test: (activity, { owner }) => owner.creature?.activity === activity,
});
