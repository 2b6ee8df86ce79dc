import { someItems } from "../../items/item.js";
import { createItem, leaveItem } from "../creations.js";
import { defineAction } from "../words.js";

export const createObjectAction = defineAction({
  name: "createObject",
  args: someItems,
  sentence: "Create {value} on the ground: an item, or `{ item, count }`.",
  run({ item, count }, act) {
    for (let made = 0; made < count; made++) leaveItem(act.stage, act.owner.spot, createItem(act, item));
  },
});
