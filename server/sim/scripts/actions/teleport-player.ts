import { teleportTo } from "../moves.js";
import { destination } from "../values.js";
import { defineAction } from "../words.js";

export const teleportPlayerAction = defineAction({
  name: "teleportPlayer",
  args: destination,
  sentence: "Send the target to {value}: `[x, y]`, `place` or `zone/place`.",
  target: "cause",
  run: (where, { stage, target }) => teleportTo(stage, target, where),
});
