import { stages } from "../../society/plot.js";
import { ownerOfCreature } from "../locator.js";
import { isAtStages } from "../plot.js";
import { defineCondition } from "../words.js";

export const plotCondition = defineCondition({
  name: "plot",
  args: stages("plot"),
  sentence:
    'Their own plot with each NPC and place is at {value}, as in `{ christine: "curious", "theatre/box": "ready" }`.',
  isAboutSomeone: true,
  test: (wanted, cue) => isAtStages(wanted, ownerOfCreature(cue.subject), cue),
});
