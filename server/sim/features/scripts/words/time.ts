import { z } from "zod";
import { clockTime, minuteAt, timeOfDay, timeUntil, weekdayAt, weekdays } from "../../../core/day.js";
import { seconds } from "../../../core/vocabulary.js";
import { defineAction, defineCondition, defineTrigger, type Wait } from "../word.js";

export const randomTrigger = defineTrigger({
  name: "random",
  args: z.never().optional(),
  sentence: "About every 10 seconds.",
  period: (_, { kernel, rules: { randomEvery } }) => kernel.random.between(randomEvery * 500, randomEvery * 1500),
});

export const everyTrigger = defineTrigger({
  name: "every",
  args: seconds.min(0.5),
  sentence: "Every {value} seconds.",
  period: (interval) => interval * 1000,
});

export const hourTrigger = defineTrigger({
  name: "hour",
  args: timeOfDay,
  sentence: 'Each day at {value}, such as `6` or `"18:30"`.',
  show: clockTime,
  isByTimeOfDay: true,
  // A timer can ring up to a tick late, and must then aim for the next day.
  period: (minute, { kernel, day }) => timeUntil(minute, kernel.now + 1, day) + 1,
});

export const timeCondition = defineCondition({
  name: "time",
  args: z.strictObject({ from: timeOfDay, until: timeOfDay }),
  sentence: "The time of day is within {value}: `{ from, until }`, which may cross midnight.",
  test({ from, until }, { stage }) {
    const minute = minuteAt(stage.kernel.now, stage.day);
    return from < until ? minute >= from && minute < until : minute >= from || minute < until;
  },
});

export const dayCondition = defineCondition({
  name: "day",
  args: weekdays,
  sentence: "It is {value}: a day of the week, `weekdays`, `weekend`, or a list.",
  test: (days, { stage }) => days.includes(weekdayAt(stage.kernel.now, stage.day)),
});

export const delayAction = defineAction({
  name: "delay",
  args: seconds.min(0.01),
  sentence: "Wait {value} seconds. Only this script waits.",
  waits: true,
  changes: "nothing",
  duration: (time) => time * 1000,
  run:
    (time, { stage }): Wait =>
    (resume) =>
      stage.kernel.scheduler.after(time * 1000, resume),
});
