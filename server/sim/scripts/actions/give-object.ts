import { someItems } from "../../items/item.js";
import { createItem, leaveItem } from "../creations.js";
import { defineAction } from "../words.js";

export const giveObjectAction = defineAction({
  name: "giveObject",
  args: someItems,
  sentence: "Give the target a new {value}: an item, or `{ item, count }`. What they cannot carry lands at their feet.",
  target: "cause",
  run({ item: kind, count }, act) {
    const { stage, target } = act;
    const { inventories, stats } = stage;
    for (let given = 0; given < count; given++) {
      const item = createItem(act, kind);
      if (inventories.bagOf(target).obstacleTo(item, stats.capacity(target))) leaveItem(stage, target, item);
      else inventories.grant(target, item);
    }
  },
});
