import type { Traits } from "../../core/creatures/creature.js";
import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import { coinRules } from "./bag.js";
import { Bodies, bodyRules } from "./bodies.js";
import { bag, equip, remove } from "./commands.js";
import { Inventories, inventoryKeys, valueRules } from "./inventories.js";
import type { ItemDefinition } from "./item.js";
import * as words from "./words.js";

const declaration = {
  name: "items",
  needs: [],
  keys: { npc: inventoryKeys, player: inventoryKeys, rules: { ...bodyRules, ...valueRules, ...coinRules } },
  events: {
    gave: event<{ target: string } & ({ item: string; name: string } | { coin: string; count: number })>({
      audience: "onlookers",
      durable: true,
    }),
    /** A script or a quest made it, or took it away. */
    gained: event<{ item: string; name: string } | { coin: string; count: number }>({ audience: "who", durable: true }),
    lost: event<{ item: string; name: string }>({ audience: "who", durable: true }),
    paid: event<{ price: number }>({ audience: "who", durable: true }),
    dropped: event<{ item: string; name: string } | { coin: string; count: number }>({
      audience: "onlookers",
      durable: true,
    }),
    took: event<{ item: string; name: string } | { coin: string; count: number }>({ audience: "who", durable: true }),
    equipped: event<{ item: string; name: string; slot: string }>({ audience: "who", durable: true }),
    unequipped: event<{ item: string; name: string; slot: string }>({ audience: "who", durable: true }),
    decayed: event<object>({ audience: "nobody", durable: false }),
  },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    items: Declared<typeof declaration, { inventories: Inventories; bodies: Bodies }>;
  }
}

declare module "../../core/definitions.js" {
  interface Definitions {
    items: ReadonlyMap<string, ItemDefinition>;
  }
}

/** What creatures carry and wear, and what lies on the ground. */
export const itemsFeature = defineFeature({
  ...declaration,
  commands: [equip, remove, bag],
  words: Object.values(words),
  install(zone) {
    const { kernel, population, content, rules } = zone;
    const inventories = new Inventories(kernel, population, content, rules, zone.itemsMade);
    const bodies = new Bodies(kernel, zone.definition.terrain, rules);
    bodies.taken.on((receipt) => inventories.received.emit(receipt));
    zone.remapped.on(() => bodies.reshape(zone.space.terrain));
    return {
      inventories,
      bodies,
      reload({ before, after, rebased }) {
        const outfitOf = ({ equipment, inventory }: Traits) => `${equipment}/${inventory}`;
        for (const [npc, was] of rebased)
          if (npc.present && !npc.isPlayer && outfitOf(was) !== outfitOf(npc.traits)) inventories.reissue(npc);
        const hasChanged = (kind: "items" | "races") =>
          [...before[kind]].some(([id, thing]) => after[kind].get(id) !== thing);
        if (!hasChanged("items") && !hasChanged("races") && before.world === after.world) return;
        for (const creature of population.everyone()) {
          const bag = inventories.findBag(creature);
          if (bag) inventories.refresh(bag, creature);
        }
        for (const { goods } of bodies.byId.values()) inventories.refresh(goods);
      },
    };
  },
});
