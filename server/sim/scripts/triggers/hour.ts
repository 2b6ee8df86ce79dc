import { timeOfDay, timeUntil } from "../../kernel/day.js";
import { defineTrigger } from "../words.js";

export const hourTrigger = defineTrigger({
  name: "hour",
  args: timeOfDay,
  sentence: 'Each day at {value}, such as `6` or `"18:30"`.',
  // A timer can ring up to a tick late, and must then aim for the next day.
  period: (minute, { kernel, day }) => timeUntil(minute, kernel.now + 1, day) + 1,
});
