import { z } from "zod";
import type { Handle } from "../../core/creatures/creature.js";
import { code, oneOf, type Parsed, part, reference } from "../../core/vocabulary.js";
import { COINS, type Coin } from "../items/bag.js";

const drop = reference("items", "tables");
const chance = z.number();
const count = z.int().min(0).max(1e9);
const choice = oneOf(drop);

/** An item or a table, a list to pick from, or weights. */
export type Choice = z.output<typeof choice>;
/** Called at a death, if its entry's chance comes up. It may return nothing. */
export type LootFunction = (killer: Handle, source: Handle) => Choice | null | undefined;

const source = z.union([...choice.options, code<LootFunction>()]);

export const lootKeys = {
  loot: z
    .union([
      drop.transform((id) => [id]),
      z.record(drop, chance).transform((table) => Object.entries(table)),
      z.array(z.union([z.tuple([part("item", source), part("chance", chance)]), ...source.options])).max(200),
    ])
    .default([])
    .describe(
      "`{ item: chance }`, or a list of `item` and `[item, chance]`. In a list, an item may be a list to pick from or `{ item: weight }`. A file in `tables/` can stand for any item.",
    ),
  lootChance: chance.default(50).describe("The chance of an entry in `loot` that has none."),
  coins: z
    .union([
      z.partialRecord(
        z.enum(COINS),
        z.union([count, z.tuple([part("count", count), part("chance", chance).optional()])]),
      ),
      z.array(z.tuple([part("coin", z.enum(COINS)), part("count", count), part("chance", chance)])).max(200),
    ])
    .default({})
    .describe("`{ copper: [count, chance] }`, where a count alone always drops, or a list of `[coin, count, chance]`."),
};

export const lootTableSchema = z.strictObject(lootKeys);
export type LootTable = Parsed<typeof lootKeys>;

export type LootEntry = [source: Choice | LootFunction, chance: number];
export type CoinEntry = [coin: Coin, count: number, chance: number];

const clamp = (percent: number) => Math.max(0, Math.min(100, percent));

export const hasChance = (entry: unknown) => Array.isArray(entry) && typeof entry[1] === "number";

/** A table's entries in one form, whichever they were written in. */
export function entriesOf({ loot, lootChance }: LootTable): LootEntry[] {
  return loot.map((entry) => {
    const [source, chance] = (hasChance(entry) ? entry : [entry, lootChance]) as LootEntry;
    return [source, clamp(chance)];
  });
}

export function coinEntriesOf({ coins }: LootTable): CoinEntry[] {
  const entries = Array.isArray(coins)
    ? coins
    : COINS.map((coin): CoinEntry => {
        const [count = 0, chance = 100] = [coins[coin]].flat();
        return [coin, count, chance];
      });
  return entries.filter(([, count]) => count > 0).map(([coin, count, chance]) => [coin, count, clamp(chance)]);
}

/** The ids in a choice, each with its share of the picks. */
export function sharesOf(choice: Choice): [id: string, share: number][] {
  const weights = Array.isArray(choice)
    ? choice.map((id): [string, number] => [id, 1])
    : Object.entries(typeof choice === "string" ? { [choice]: 1 } : choice);
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  return weights.map(([id, weight]) => [id, weight / total]);
}
