import { z } from "zod";
import { defineTrigger } from "../words.js";

export const killedTrigger = defineTrigger({
  name: "killed",
  args: z.never().optional(),
  sentence: "When it kills someone, who counts as having set the script off.",
  owners: ["creature", "item"],
  hasCause: true,
  listen({ wounds, whereabouts }, raise) {
    wounds.died.on(({ victim, killer }) => raise(whereabouts.ownersOf(killer), { cause: victim }));
  },
});
