import { z } from "zod";
import { onRoomChange } from "../crossings.js";
import { defineTrigger } from "../words.js";

export const exitTrigger = defineTrigger({
  name: "exit",
  args: z.never().optional(),
  sentence: "When it leaves a room for another in the zone.",
  owners: ["creature", "item"],
  listen(stage, raise) {
    onRoomChange(stage, (creature) => raise(stage.whereabouts.ownersOf(creature)));
  },
});
