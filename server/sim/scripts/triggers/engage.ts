import { z } from "zod";
import { defineTrigger } from "../words.js";

export const engageTrigger = defineTrigger({
  name: "engage",
  args: z.never().optional(),
  sentence: "When it is attacked or attacks. Only the start of a fight counts, not each enemy who joins.",
  owners: ["creature", "item"],
  hasCause: true,
  listen({ fights, whereabouts }, raise) {
    fights.engaged.on(({ attacker, defender }) => {
      if (fights.threatTo(defender).size === 1) raise(whereabouts.ownersOf(defender), { cause: attacker });
      if (fights.threatTo(attacker).size === 1) raise(whereabouts.ownersOf(attacker), { cause: defender });
    });
  },
});
