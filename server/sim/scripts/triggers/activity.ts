import { term } from "../../kernel/vocabulary.js";
import { defineTrigger } from "../words.js";

export const activityTrigger = defineTrigger({
  name: "activity",
  args: term.meta({ mentions: "activity" }).optional(),
  sentence: "When its routine has it begin {value}, or anything. Also when it is found at that as the zone wakes.",
  owners: ["creature"],
  listen({ kernel, population, whereabouts }, raise) {
    kernel.events.on("began", ({ who, activity }) =>
      raise(whereabouts.ownersOf(population.get(who)!), { matches: (wanted = activity) => wanted === activity }),
    );
  },
});
