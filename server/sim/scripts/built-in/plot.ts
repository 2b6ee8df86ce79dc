import { FIRST_STAGE, plotKey, stages } from "../../society/plot.js";
import { ownerOfCreature } from "../locator.js";
import type { Cue, Holder } from "../stage.js";
import { type Act, defineAction, defineCondition } from "../words.js";

/** `self` is the NPC, place or zone whose script it is. */
function subjectOf(name: string, { stage, owner }: Cue): string {
  if (name.toLowerCase() !== "self") return name;
  return owner.creature?.kind ?? (owner.room ? `${stage.id}/${owner.room.name}` : stage.id);
}

const isAtStages = (wanted: Record<string, string>, holder: Holder, cue: Cue) =>
  Object.entries(wanted).every(
    ([name, stage]) => (cue.stage.memory.read(holder, plotKey(subjectOf(name, cue))) || FIRST_STAGE) === stage,
  );

export const plotCondition = defineCondition({
  name: "plot",
  args: stages("plot"),
  sentence:
    'Their own plot with each NPC and place is at {value}, as in `{ christine: "curious", "theatre/box": "ready" }`.',
  isAboutSomeone: true,
  test: (wanted, cue) => isAtStages(wanted, ownerOfCreature(cue.subject), cue),
});

export const worldPlotCondition = defineCondition({
  name: "worldPlot",
  args: stages("world plot"),
  sentence: "The plot that everyone shares is at {value}, for each NPC and place.",
  test: (wanted, cue) => isAtStages(wanted, "world", cue),
});

function setPlot(wanted: Record<string, string>, act: Act): void {
  for (const [name, to] of Object.entries(wanted))
    act.write(ownerOfCreature(act.target), plotKey(subjectOf(name, act)), { to });
}

export const setPlotAction = defineAction({
  name: "setPlot",
  args: stages("set plot"),
  sentence: "Move the target's own plot with each NPC and place to {value}.",
  target: "cause",
  defer: (wanted, act) => Object.fromEntries(Object.entries(wanted).map(([name, to]) => [subjectOf(name, act), to])),
  dryRun: setPlot,
  run: setPlot,
});

export const setWorldPlotAction = defineAction({
  name: "setWorldPlot",
  args: stages("set world plot"),
  sentence: "Move the plot that everyone shares to {value}. An NPC with a routine for that stage takes it up.",
  changes: "world",
  run(wanted, act) {
    for (const [name, stage] of Object.entries(wanted)) act.stage.people.setWorldPlot(subjectOf(name, act), stage);
  },
});
