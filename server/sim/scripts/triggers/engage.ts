import { z } from "zod";
import { defineTrigger } from "../words.js";

export const engageTrigger = defineTrigger({
  name: "engage",
  args: z.never().optional(),
  sentence: "When a fight starts, whoever starts it.",
  owners: ["creature", "item"],
  hasCause: true,
  listen({ fights, whereabouts }, raise) {
    fights.engaged.on(({ attacker, defender }) => {
      if (fights.threatTo(defender).size === 1) raise(whereabouts.ownersOf(defender), { cause: attacker });
      if (fights.threatTo(attacker).size === 1) raise(whereabouts.ownersOf(attacker), { cause: defender });
    });
  },
});
