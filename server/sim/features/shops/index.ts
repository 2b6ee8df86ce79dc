import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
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

/** Buying and selling. */
export const shopsFeature = defineFeature({
  ...declaration,
  commands: [shop, buy, sell],
  words: Object.values(words),
  install(zone) {
    const shops = new Shops(zone);
    zone.dialogs.addTopic(shops);
    return { shops };
  },
});
