import { bounds, fits } from "../../kernel/vocabulary.js";
import { defineCondition } from "../words.js";

export const healthCondition = defineCondition({
  name: "health",
  args: bounds,
  sentence: "Their health is {value}: a number, or `{ above, below }`.",
  isAboutSomeone: true,
  test: (wanted, { stage, subject }) => fits(subject.health.at(stage.kernel.now), wanted),
});
