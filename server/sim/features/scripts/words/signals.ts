import { signalHeard, signalSent } from "../values.js";
import { defineAction, defineTrigger } from "../word.js";

export const signalTrigger = defineTrigger({
  name: "signal",
  args: signalHeard,
  sentence: "When a script in the zone sends the signal {value}. Whoever set that script off counts for this one.",
  hasCause: true,
  listen({ scripts, locator }, raise) {
    scripts.signalled.on(({ name, cause, to }) => {
      raise(to ? locator.ownersOf(to) : locator.everyOwner(), { cause, matches: (value) => value === name });
    });
  },
});

export const signalAction = defineAction({
  name: "signal",
  args: signalSent,
  sentence: "Send the signal {value} to the zone, or to the target alone.",
  target: "optional",
  changes: "world",
  obstacle: (name, { stage, cause, target }, isAfterWait) =>
    isAfterWait ? undefined : stage.scripts.checkSignal(name, cause, target),
  run: (name, { stage, cause, target }) => stage.scripts.signalled.emit({ name, cause, to: target }),
});
