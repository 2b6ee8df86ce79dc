import { walkFor } from "../moves.js";
import { localDestination } from "../values.js";
import { defineAction } from "../words.js";

export const walkToAction = defineAction({
  name: "walkTo",
  args: localDestination,
  sentence: "Walk to {value}, `[x, y]` or a place, and wait until there. An NPC stays until the script ends.",
  performer: "required",
  waits: true,
  run: (where, act) => walkFor(act, act.stage.locate(where).spot),
});
