import { z } from "zod";
import { defineAction } from "../words.js";

export const despawnAction = defineAction({
  name: "despawn",
  args: z.literal(true),
  sentence: "Take an NPC out of the zone with no death: itself, or the target. It respawns as usual.",
  target: "self",
  run(_, { stage, owner, target, outliveOwner }) {
    if (target === owner.creature) outliveOwner();
    stage.spawner.dismiss(target);
  },
});
