import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import type { Load } from "../../core/load.js";
import { isAutovalued } from "../items/inventories.js";
import { buy, sell, shop } from "./commands.js";
import { shopKeys, shopRules } from "./shop.js";
import { Shops } from "./shops.js";
import * as words from "./words.js";

const declaration = {
  name: "shops",
  needs: ["dialog"],
  keys: { npc: shopKeys, rules: shopRules },
  events: {
    /** Prices are in copper. */
    bought: event<{ item: string; name: string; price: number; from: string }>({ audience: "who", durable: true }),
    sold: event<{ item: string; name: string; price: number; by: string }>({ audience: "who", durable: true }),
  },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    shops: Declared<typeof declaration, { shops: Shops }>;
  }
}

declare module "../../core/definitions.js" {
  interface Definitions {
    /** By item: the least that any shop lists it for. */
    lowestPrices: ReadonlyMap<string, number>;
  }
}

/** Checks that every ware has a price, and gives the lowest of each item. */
function loadPrices({ content, npcFiles, report }: Load) {
  const lowest = new Map<string, number>();
  for (const file of npcFiles.values()) {
    for (const [index, { item, price }] of file.value.shop?.sells.entries() ?? []) {
      const definition = content.items.get(item);
      if (!definition) continue;
      const listed = price ?? (isAutovalued(definition) ? 0 : definition.value);
      const advice = `Write { item: "${item}", price: 10 }, or give the item a "value".`;
      if (listed === 0) report(file.at(["shop", "sells", index]), `"${item}" has no fixed value. ${advice}`);
      lowest.set(item, Math.min(listed, lowest.get(item) ?? listed));
    }
  }
  return { lowestPrices: lowest };
}

/** Buying and selling. */
export const shopsFeature = defineFeature({
  ...declaration,
  commands: [shop, buy, sell],
  words: Object.values(words),
  load: loadPrices,
  install(zone) {
    const shops = new Shops(zone);
    zone.dialogs.addTopic(shops);
    return { shops };
  },
});
