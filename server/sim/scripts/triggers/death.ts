import { z } from "zod";
import { defineTrigger } from "../words.js";

export const deathTrigger = defineTrigger({
  name: "death",
  args: z.never().optional(),
  sentence: "When it is killed or destroyed. The script runs on at the body.",
  owners: ["creature", "item"],
  hasCause: true,
  listen({ wounds, destroyed, whereabouts }, raise) {
    wounds.died.on(({ victim, killer }) => {
      raise(
        whereabouts.ownersOf(victim).filter(({ item }) => !item),
        { cause: killer },
      );
    });
    destroyed.on((owner) => raise([owner], { cause: owner.item && owner.creature }));
  },
});
