import { reference } from "../../kernel/vocabulary.js";
import { useAbility } from "../moves.js";
import { defineAction } from "../words.js";

export const useSkillAction = defineAction({
  name: "useSkill",
  args: reference("abilities"),
  sentence: "Use the skill {value}, in the same way as a spell.",
  performer: "required",
  target: "optional",
  run: useAbility,
});
