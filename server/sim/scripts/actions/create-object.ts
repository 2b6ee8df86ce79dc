import { leaveItem } from "../creations.js";
import { someItems } from "../values.js";
import { defineAction } from "../words.js";

export const createObjectAction = defineAction({
  name: "createObject",
  args: someItems,
  sentence: "Create {value} on the ground: an item, or `{ item, count }`.",
  run({ item, count }, { stage, owner }) {
    for (let made = 0; made < count; made++)
      leaveItem(stage, owner.spot, stage.inventories.make(item, owner.creature?.level ?? 1));
  },
});
