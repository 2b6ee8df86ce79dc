import { z } from "zod";
import { STATES, stateOf } from "../../people/states.js";
import { defineCondition } from "../words.js";

export const stateCondition = defineCondition({
  name: "state",
  args: z.enum(STATES),
  sentence: `They are {value}: ${STATES.map((state) => `\`${state}\``).join(", ")}.`,
  isAboutSomeone: true,
  test: (state, { stage, subject }) => stateOf(subject, stage.minds) === state,
});
