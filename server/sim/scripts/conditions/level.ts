import { bounds, fits } from "../../kernel/vocabulary.js";
import { defineCondition } from "../words.js";

export const levelCondition = defineCondition({
  name: "level",
  args: bounds,
  sentence: "Their level is {value}: a number, or `{ above, below }`.",
  isAboutSomeone: true,
  test: (wanted, { subject }) => fits(subject.level, wanted),
});
