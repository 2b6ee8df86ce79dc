import { z } from "zod";
import { onRoomChange } from "../crossings.js";
import { defineTrigger } from "../words.js";

export const entryTrigger = defineTrigger({
  name: "entry",
  args: z.never().optional(),
  sentence: "When it enters a room.",
  owners: ["creature", "item"],
  listen(stage, raise) {
    const { population, whereabouts } = stage;
    onRoomChange(stage, (creature) => raise(whereabouts.ownersOf(creature)));
    population.arrived.on((creature) => creature.isPlayer && raise(whereabouts.ownersOf(creature)));
  },
});
