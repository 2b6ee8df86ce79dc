import { stages } from "../../society/plot.js";
import { subjectOf } from "../plot.js";
import { defineAction } from "../words.js";

export const setWorldPlotAction = defineAction({
  name: "setWorldPlot",
  args: stages("set world plot"),
  sentence: "Move the plot that everyone shares to {value}. An NPC with a routine for that stage takes it up.",
  run(wanted, act) {
    for (const [name, stage] of Object.entries(wanted)) act.stage.people.setWorldPlot(subjectOf(name, act), stage);
  },
});
