import { someItems } from "../../items/item.js";
import { defineAction } from "../words.js";

export const takeItemAction = defineAction({
  name: "takeItem",
  args: someItems,
  sentence: "Take {value} from the target, for good: an item, or `{ item, count }`.",
  target: "cause",
  run({ item: wanted, count }, { stage: { inventories }, target }) {
    for (const item of inventories.bagOf(target).sparesFirst(wanted).slice(0, count)) inventories.remove(target, item);
  },
});
