import { z } from "zod";
import { defineTrigger } from "../words.js";

export const combatTrigger = defineTrigger({
  name: "combat",
  args: z.never().optional(),
  sentence: "Once a round, in a fight.",
  owners: ["creature", "item"],
  hasCause: true,
  listen({ rounds, whereabouts }, raise) {
    rounds.taken.on(({ attacker, defender }) => raise(whereabouts.ownersOf(attacker), { cause: defender }));
  },
});
