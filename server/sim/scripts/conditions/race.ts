import { reference } from "../../kernel/vocabulary.js";
import { defineCondition } from "../words.js";

export const raceCondition = defineCondition({
  name: "race",
  args: reference("races"),
  sentence: "Their race is {value}.",
  isAboutSomeone: true,
  test: (race, { subject }) => subject.traits.race === race,
});
