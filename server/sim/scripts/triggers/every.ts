import { seconds } from "../../kernel/vocabulary.js";
import { defineTrigger } from "../words.js";

export const everyTrigger = defineTrigger({
  name: "every",
  args: seconds.min(0.5),
  sentence: "Every {value} seconds.",
  period: (interval) => interval * 1000,
});
