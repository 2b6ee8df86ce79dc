import { teleportTo } from "../moves.js";
import { destination } from "../values.js";
import { defineAction } from "../words.js";

export const teleportAction = defineAction({
  name: "teleport",
  args: destination,
  sentence: "Jump to {value}: `[x, y]`, `place` or, for a player, `zone/place`. An NPC makes it its home.",
  performer: "required",
  run: (where, { stage, performer }) => teleportTo(stage, performer, where),
});
