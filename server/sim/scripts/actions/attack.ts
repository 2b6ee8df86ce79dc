import { z } from "zod";
import { canAttack } from "../../combat/abilities.js";
import { defineAction } from "../words.js";

export const attackAction = defineAction({
  name: "attack",
  args: z.literal(true),
  sentence: "Attack the target.",
  performer: "required",
  target: "cause",
  run(_, { stage, performer, target }) {
    if (canAttack(performer, target) && !target.isHidden) stage.fights.engage(performer, target);
  },
});
