import { plotKey, stages } from "../../society/plot.js";
import { ownerOfCreature } from "../locator.js";
import { subjectOf } from "../plot.js";
import { defineAction } from "../words.js";

export const setPlotAction = defineAction({
  name: "setPlot",
  args: stages("set plot"),
  sentence: "Move the target's own plot with each NPC and place to {value}.",
  target: "cause",
  run(wanted, act) {
    for (const [name, to] of Object.entries(wanted))
      act.stage.memory.write(ownerOfCreature(act.target), plotKey(subjectOf(name, act)), { to });
  },
});
