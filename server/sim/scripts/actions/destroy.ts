import { z } from "zod";
import { destroyItem } from "../creations.js";
import { defineAction } from "../words.js";

export const destroyAction = defineAction({
  name: "destroy",
  args: z.literal(true),
  sentence: "Destroy itself. Its `death` scripts run, and an NPC leaves no body or loot.",
  owners: ["creature", "item"],
  run(_, { stage, owner, outliveOwner }) {
    outliveOwner();
    const { item, creature, spot } = owner;
    if (item) {
      if (stage.whereabouts.refresh(owner)) destroyItem(stage, item, creature ?? spot);
    } else if (creature?.present && !creature.isPlayer) {
      stage.destroyed.emit(owner);
      stage.spawner.dismiss(creature);
    }
  },
});
