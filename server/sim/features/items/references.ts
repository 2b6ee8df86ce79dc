import type { Reference } from "../../core/saving.js";
import { Bag, type ItemRecord, recordOfItem } from "./bag.js";
import type { Inventories } from "./inventories.js";
import type { Item } from "./item.js";

const isItem = (value: object): value is Item => "key" in value && "kind" in value && "definition" in value;

type Contents = Pick<Bag, "items" | "coins" | "equipped" | "hasBelongings">;

/**
 * What lets a snapshot hold any item, even one that has been destroyed, and a bag that no creature carries. A body is
 * `shared`, so it needs nothing more.
 */
export const referencesTo = (inventories: Inventories): Reference[] => [
  {
    name: "item",
    keyOf: (value) => (isItem(value) ? recordOfItem(value) : undefined),
    find: (record: ItemRecord) => inventories.restoreItem(record),
  },
  {
    name: "bag",
    keyOf(value): Contents | undefined {
      if (!(value instanceof Bag)) return undefined;
      const { items, coins, equipped, hasBelongings } = value;
      return { items, coins, equipped, hasBelongings };
    },
    find(contents: Contents) {
      const bag = Object.assign(new Bag(), contents);
      inventories.refresh(bag);
      return bag;
    },
  },
];
