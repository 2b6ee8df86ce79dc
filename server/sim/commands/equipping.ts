import { named } from "../items/item.js";
import { DONE, refuse } from "../kernel/outcome.js";
import { type Command, isId, mustKeep, notCarried } from "./command.js";

export const equip: Command = {
  words: ["equip", "wield", "wear"],
  usage: "wield ITEM, or wear ITEM",
  run(actor, text, { inventories }) {
    if (!text) return undefined;
    const [item] = inventories.bagOf(actor).select(text).items;
    if (item?.parcelOf) return mustKeep(item);
    return item ? inventories.equip(actor, item) : notCarried(text);
  },
};

export const remove: Command = {
  words: ["remove", "unwield", "unequip"],
  usage: "remove ITEM",
  run(actor, text, { inventories }) {
    if (!text) return undefined;
    const [item] = named(inventories.bagOf(actor).equipped.values(), text);
    if (!item) return isId(text) ? notCarried(text) : refuse("not-found", `You have no "${text}" equipped.`);
    inventories.unequip(actor, item);
    return DONE;
  },
};
