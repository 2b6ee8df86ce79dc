import { walkFor } from "../moves.js";
import { direction } from "../values.js";
import { defineAction } from "../words.js";

const OFFSETS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] } as const;

export const moveAction = defineAction({
  name: "move",
  args: direction,
  sentence: "Take one step {value}, and wait for it.",
  performer: "required",
  waits: true,
  run(way, act) {
    const { terrain } = act.stage.space;
    const { performer } = act;
    const [dx, dy] = OFFSETS[way];
    return terrain.canStep(performer, dx, dy) && walkFor(act, terrain.spotAt(performer.x + dx, performer.y + dy));
  },
});
