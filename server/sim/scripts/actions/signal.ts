import { signalSent } from "../values.js";
import { defineAction } from "../words.js";

export const signalAction = defineAction({
  name: "signal",
  args: signalSent,
  sentence: "Send the signal {value} to the zone, or to the target alone.",
  target: "optional",
  run: (name, { stage, cause, target }) => stage.signalled.emit({ name, cause, to: target }),
});
