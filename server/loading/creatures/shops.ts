import { isAutovalued } from "../../sim/features/items/inventories.js";
import type { ItemDefinition } from "../../sim/features/items/item.js";
import type { Reader } from "../reader.js";
import type { NpcFiles } from "./npcs.js";

/** Checks that every ware has a price, and gives the lowest of each item. */
export function checkShops(reader: Reader, { files }: NpcFiles, items: ReadonlyMap<string, ItemDefinition>) {
  const lowest = new Map<string, number>();
  for (const file of files.values()) {
    for (const [index, { item, price }] of file?.value.shop?.sells.entries() ?? []) {
      const definition = items.get(item);
      if (!definition) continue;
      const listed = price ?? (isAutovalued(definition) ? 0 : definition.value);
      const advice = `Write { item: "${item}", price: 10 }, or give the item a "value".`;
      if (listed === 0) reader.report(file!.at(["shop", "sells", index]), `"${item}" has no fixed value. ${advice}`);
      lowest.set(item, Math.min(listed, lowest.get(item) ?? listed));
    }
  }
  return lowest;
}
