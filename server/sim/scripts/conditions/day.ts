import { weekdayAt, weekdays } from "../../kernel/day.js";
import { defineCondition } from "../words.js";

export const dayCondition = defineCondition({
  name: "day",
  args: weekdays,
  sentence: "It is {value}: a day of the week, `weekdays`, `weekend`, or a list.",
  test: (days, { stage }) => days.includes(weekdayAt(stage.kernel.now, stage.day)),
});
