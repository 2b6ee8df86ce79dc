import { reference } from "../../kernel/vocabulary.js";
import { defineCondition } from "../words.js";

export const factionCondition = defineCondition({
  name: "faction",
  args: reference("factions"),
  sentence: "They are a member of {value}.",
  isAboutSomeone: true,
  test: (id, { subject }) => subject.faction?.id === id,
});
