import { z } from "zod";
import type { Value } from "../../core/variables.js";
import { term } from "../../core/vocabulary.js";
import { ownerOfCreature } from "../scripts/locator.js";
import type { Cue, Holder } from "../scripts/stage.js";
import { type Act, defineAction, defineCondition, defineTrigger } from "../scripts/word.js";
import { FIRST_STAGE, plotKey, STATES, stages, stateOf } from "./routine.js";

export const activityTrigger = defineTrigger({
  name: "activity",
  args: term.meta({ mentions: "activity" }).optional(),
  sentence: "When its routine has it begin {value}, or anything. Also when it is found at that as the zone wakes.",
  owners: ["creature"],
  listen({ kernel, population, locator }, raise) {
    kernel.events.on("began", ({ who, activity }) =>
      raise(locator.ownersOf(population.get(who)!), { matches: (wanted = activity) => wanted === activity }),
    );
  },
});

export const doingCondition = defineCondition({
  name: "doing",
  args: term.meta({ mentions: "activity" }),
  sentence: "The owner's routine has it doing {value}.",
  owners: ["creature"],
  test: (activity, { owner }) => owner.creature?.activity === activity,
});

export const stateCondition = defineCondition({
  name: "state",
  args: z.enum(STATES),
  sentence: `They are {value}: ${STATES.map((state) => `\`${state}\``).join(", ")}.`,
  isAboutSomeone: true,
  test: (state, { stage, subject }) => stateOf(subject, stage.minds) === state,
});

/** `self` is the NPC, place or zone whose script it is. */
function subjectOf(name: string, { stage, owner }: Cue): string {
  if (name.toLowerCase() !== "self") return name;
  return owner.creature?.kind ?? (owner.room ? `${stage.id}/${owner.room.name}` : stage.id);
}

const isAtStages = (wanted: Record<string, string>, holder: Holder, cue: Cue) =>
  Object.entries(wanted).every(([name, stage]) => {
    const isAt = (value: Value | undefined) => (value || FIRST_STAGE) === stage;
    return isAt(cue.stage.memory.read(holder, plotKey(subjectOf(name, cue)), isAt));
  });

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
