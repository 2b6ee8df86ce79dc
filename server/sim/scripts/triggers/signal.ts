import { signalHeard } from "../values.js";
import { defineTrigger } from "../words.js";

export const signalTrigger = defineTrigger({
  name: "signal",
  args: signalHeard,
  sentence: "When a script in the zone sends the signal {value}. Whoever set that script off counts for this one.",
  hasCause: true,
  listen({ signalled, whereabouts }, raise) {
    signalled.on(({ name, cause, to }) => {
      raise(to ? whereabouts.ownersOf(to) : whereabouts.everyOwner(), { cause, matches: (value) => value === name });
    });
  },
});
