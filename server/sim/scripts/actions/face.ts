import { z } from "zod";
import { presentCause } from "../targets.js";
import { direction } from "../values.js";
import { defineAction } from "../words.js";

export const faceAction = defineAction({
  name: "face",
  args: z.union([direction, z.literal(true)]),
  sentence: "Turn {value}: a direction, or with `true` towards the target or whoever set the script off.",
  performer: "required",
  target: "optional",
  run(way, act) {
    const { stage, performer } = act;
    const other = act.target ?? presentCause(act);
    const [across, down] = other ? [other.x - performer.x, other.y - performer.y] : [0, 1];
    const towards = Math.abs(across) > Math.abs(down) ? (across < 0 ? "west" : "east") : down < 0 ? "north" : "south";
    performer.facing = way === true ? towards : way;
    stage.kernel.events.emit("faced", performer, { direction: performer.facing });
    stage.population.changed.emit(performer);
  },
});
