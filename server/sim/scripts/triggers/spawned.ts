import { z } from "zod";
import { defineTrigger } from "../words.js";

export const spawnedTrigger = defineTrigger({
  name: "spawned",
  args: z.never().optional(),
  sentence: "When it appears.",
  owners: ["creature"],
  listen({ population, whereabouts }, raise) {
    population.arrived.on((npc) => npc.isPlayer || raise(whereabouts.ownersOf(npc)));
  },
});
