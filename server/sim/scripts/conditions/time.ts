import { z } from "zod";
import { minuteAt, timeOfDay } from "../../kernel/day.js";
import { defineCondition } from "../words.js";

export const timeCondition = defineCondition({
  name: "time",
  args: z.strictObject({ from: timeOfDay, until: timeOfDay }),
  sentence: "The time of day is within {value}: `{ from, until }`, which may cross midnight.",
  test({ from, until }, { stage }) {
    const minute = minuteAt(stage.kernel.now, stage.day);
    return from < until ? minute >= from && minute < until : minute >= from || minute < until;
  },
});
