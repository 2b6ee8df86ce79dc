import { z } from "zod";
import type { Creature } from "../body/creature.js";
import type { Kernel } from "../kernel/kernel.js";
import { looseKey, oneOf, type Parsed, reference } from "../kernel/vocabulary.js";
import { Bag, COINS } from "./bag.js";
import type { ItemDefinition } from "./item.js";

const item = reference("items");
const chance = z.number();
const count = z.int().min(0).max(1e9);
const itemChoice = oneOf(item);

export const lootKeys = {
  loot: z
    .union([
      item.transform((id) => [id]),
      z.record(item, chance).transform((table) => Object.entries(table)),
      z.array(z.union([z.tuple([itemChoice, chance]), ...itemChoice.options])).max(200),
    ])
    .default([])
    .describe(
      "`{ item: chance }`, or a list of `item` and `[item, chance]`. In a list, an item may be a list to pick from or `{ item: weight }`.",
    ),
  lootChance: chance.default(50).describe("The chance of an entry in `loot` that has none."),
  coins: z
    .partialRecord(z.enum(COINS), z.union([count, z.tuple([count, chance.optional()])]))
    .default({})
    .describe("`{ copper: [count, chance] }`. A count alone always drops."),
};

export const lootRules = {
  valuePerLevel: z.number().min(0).max(1e6).default(15).describe("What an `autovalue` item is worth for each level."),
  valueSpread: z.number().min(0).max(200).default(25).describe("How widely that value varies, as a percentage."),
};

declare module "../body/creature.js" {
  interface Traits extends Parsed<typeof lootKeys> {}
}

type Entry = Creature["traits"]["loot"][number];
type ItemChoice = z.output<typeof itemChoice>;

const hasChance = (entry: Entry): entry is [ItemChoice, number] => Array.isArray(entry) && typeof entry[1] === "number";

/** Rolls what NPCs drop. */
export class LootTables {
  private itemsMade = 0;

  constructor(
    private readonly kernel: Kernel,
    private readonly items: ReadonlyMap<string, ItemDefinition>,
    private readonly rules: Parsed<typeof lootRules>,
  ) {}

  /** Rolls each entry by itself. */
  roll(npc: Creature): Bag {
    const { random, events, zoneId } = this.kernel;
    const { loot, lootChance, coins } = npc.traits;
    const bag = new Bag();
    for (const entry of loot) {
      const [choice, percent] = hasChance(entry) ? entry : [entry, lootChance];
      if (!random.chance(percent)) continue;
      const kind = random.oneOf(choice);
      const definition = this.items.get(kind)!;
      bag.items.add({ key: `${zoneId}:${++this.itemsMade}`, kind, definition, value: this.valueOf(definition, npc) });
      events.emit("dropped", npc, { item: kind, name: definition.name });
    }
    for (const coin of COINS) {
      const [number = 0, percent = 100] = [coins[coin]].flat();
      if (number === 0 || !random.chance(percent)) continue;
      bag.addCoins(coin, number);
      events.emit("dropped", npc, { coin, count: number });
    }
    return bag;
  }

  private valueOf({ value, properties }: ItemDefinition, { level }: Creature): number {
    if (!Object.entries(properties).some(([name, set]) => looseKey(name) === "autovalue" && set === true)) return value;
    const { valuePerLevel, valueSpread } = this.rules;
    return Math.round(level * valuePerLevel * (1 + this.kernel.random.between(-valueSpread, valueSpread) / 200));
  }
}
