import { reference } from "../../kernel/vocabulary.js";
import { useAbility } from "../moves.js";
import { defineAction } from "../words.js";

export const castSpellAction = defineAction({
  name: "castSpell",
  args: reference("abilities"),
  sentence: "Cast {value}, known or not, at the target, or else at its enemy or whoever set the script off.",
  performer: "required",
  target: "optional",
  run: useAbility,
});
