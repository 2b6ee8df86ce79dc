import { z } from "zod";
import { defineTrigger } from "../words.js";

export const receiveMoneyTrigger = defineTrigger({
  name: "receiveMoney",
  args: z.int().min(1).default(1),
  sentence: "When it is given coins worth at least {value} copper.",
  owners: ["creature"],
  hasCause: true,
  listen({ inventories, whereabouts }, raise) {
    inventories.received.on(({ receiver, giver, worth = 0 }) => {
      raise(whereabouts.ownersOf(receiver), { cause: giver, matches: (least) => worth >= least });
    });
  },
});
