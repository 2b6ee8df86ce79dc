import { stages } from "../../society/plot.js";
import { isAtStages } from "../plot.js";
import { defineCondition } from "../words.js";

export const worldPlotCondition = defineCondition({
  name: "worldPlot",
  args: stages("world plot"),
  sentence: "The plot that everyone shares is at {value}, for each NPC and place.",
  test: (wanted, cue) => isAtStages(wanted, "world", cue),
});
