import type { Traits } from "../../core/creatures/creature.js";
import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import type { Load, Position } from "../../core/load.js";
import { keep } from "../../core/saving.js";
import { coinRules } from "./bag.js";
import { Bodies, bodyRules } from "./bodies.js";
import { bag, equip, remove } from "./commands.js";
import { GroundFacts } from "./ground-facts.js";
import { Inventories, inventoryKeys, outfitOf, valueRules } from "./inventories.js";
import { type ItemDefinition, itemSchema } from "./item.js";
import { referencesTo } from "./references.js";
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

function checkEquipment(load: Load, { equipment, race }: Pick<Traits, "equipment" | "race">, at: () => Position): void {
  const { items, races } = load.content;
  const slots = races.get(race)?.slots;
  const filled = new Map<string, string>();
  for (const id of slots ? equipment.filter((id) => items.has(id)) : []) {
    const { slot } = items.get(id)!;
    const complain = (cause: string) => load.report(at(), `${cause} Move it to "inventory".`);
    if (slot === undefined) complain(`"${id}" has no "slot" or "damage", so it cannot be equipped.`);
    else if (!slots!.has(slot)) complain(`the race "${race}" has no slot "${slot}" for "${id}".`);
    else if (filled.has(slot)) complain(`"${id}" needs the slot "${slot}", which "${filled.get(slot)}" fills.`);
    else filled.set(slot, id);
  }
}

function checkSlots(load: Load): void {
  const { content, worldFile } = load;
  for (const [id, { keys, at }] of load.npcFiles) {
    const traits = content.npcs.get(id);
    if (traits && (keys.includes("equipment") || keys.includes("race")))
      checkEquipment(load, traits, () => at(["equipment"]));
  }
  if (worldFile) checkEquipment(load, content.world.player, () => worldFile.at(["player", "equipment"]));
  const slots = new Set([...content.races.values()].flatMap(({ slots }) => [...slots.keys()]));
  for (const { value, at } of load.read("items", itemSchema).values()) {
    if (value.slot === undefined || slots.has(value.slot)) continue;
    const advice = load.suggest(value.slot, slots, 'Add it to the "slots" of one.');
    load.report(at(["slot"]), `no race has the slot "${value.slot}". ${advice}`, "warning");
  }
}

/** What creatures carry and wear, and what lies on the ground. */
export const itemsFeature = defineFeature({
  ...declaration,
  commands: [equip, remove, bag],
  words: Object.values(words),
  load: ({ read }) => ({ items: new Map([...read("items", itemSchema)].map(([id, { value }]) => [id, value])) }),
  check: checkSlots,
  install(zone) {
    const { kernel, population, spawner, space, content, rules } = zone;
    const inventories = new Inventories(kernel, population, spawner, content, rules, zone.itemsMade);
    const bodies = new Bodies(kernel, zone.definition.terrain, rules);
    bodies.taken.on((receipt) => inventories.received.emit(receipt));
    zone.remapped.on(() => bodies.reshape(zone.space.terrain));
    zone.references.push(...referencesTo(inventories));
    const groundFacts = new GroundFacts(space, bodies, inventories);
    const ground = {
      save: () => bodies.snapshot(),
      restore: (saved: ReturnType<Bodies["snapshot"]>) => bodies.resume(saved, space.terrain),
    };
    const { pickingUpUntil } = bodies;
    return {
      inventories,
      bodies,
      ...keep({ inventories, ground, pickingUpUntil, offers: inventories.offers.open }, () => [
        ...population.players.values(),
      ]),
      open: () => groundFacts.open(),
      reload({ before, after, rebased }) {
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
