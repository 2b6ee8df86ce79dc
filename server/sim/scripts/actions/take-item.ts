import { someItems } from "../values.js";
import { defineAction } from "../words.js";

export const takeItemAction = defineAction({
  name: "takeItem",
  args: someItems,
  sentence: "Take {value} from the target, for good: an item, or `{ item, count }`.",
  target: "cause",
  run({ item: wanted, count }, { stage: { inventories }, target }) {
    const bag = inventories.bagOf(target);
    const spareFirst = [...bag.items]
      .filter(({ kind }) => kind === wanted)
      .sort((a, b) => Number(bag.isEquipped(a)) - Number(bag.isEquipped(b)));
    for (const item of spareFirst.slice(0, count)) inventories.remove(target, item);
  },
});
