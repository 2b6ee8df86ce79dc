import type { Traits } from "../../core/creatures/creature.js";
import type { Parsed } from "../../core/vocabulary.js";
import type { Coin, coinRules } from "../items/bag.js";
import { isAutovalued, type valueRules } from "../items/inventories.js";
import { coinEntriesOf, entriesOf, type LootTable, sharesOf } from "./loot-table.js";
import type { Drops } from "./looting.js";

export interface Odds {
  /** `chance` is the percentage of deaths that drop at least one. `count` and `value` are averages for a death. */
  drops: { id: string; isCoin: boolean; chance: number; count: number; value: number }[];
  /** In copper. */
  expectedValue: number;
  /** How many entries are functions, whose results cannot be known and are left out. */
  computed: number;
}

/** For each drop, the probability of at least one and the average number. A coin's key begins with `/`, as no id can. */
type Tally = Map<string, { any: number; count: number }>;

function addIndependent(tally: Tally, key: string, any: number, count: number): void {
  const before = tally.get(key) ?? { any: 0, count: 0 };
  tally.set(key, { any: 1 - (1 - before.any) * (1 - any), count: before.count + count });
}

function tallyOf(table: LootTable, tables: Drops["tables"], known: Map<LootTable, Tally>): Tally {
  const tally: Tally = known.get(table) ?? new Map();
  if (known.has(table)) return tally;
  for (const [source, chance] of entriesOf(table)) {
    // The options of one entry exclude each other, so their probabilities add.
    const entry: Tally = new Map();
    for (const [id, share] of typeof source === "function" ? [] : sharesOf(source)) {
      const inner = tables.get(id);
      for (const [key, { any, count }] of inner
        ? tallyOf(inner, tables, known)
        : new Map([[id, { any: 1, count: 1 }]])) {
        const before = entry.get(key) ?? { any: 0, count: 0 };
        entry.set(key, { any: before.any + any * share, count: before.count + count * share });
      }
    }
    for (const [key, { any, count }] of entry) addIndependent(tally, key, (any * chance) / 100, (count * chance) / 100);
  }
  for (const [coin, count, chance] of coinEntriesOf(table)) {
    addIndependent(tally, `/${coin}`, chance / 100, (count * chance) / 100);
  }
  known.set(table, tally);
  return tally;
}

/** Exactly what an NPC drops when a player kills it, worked out and not sampled. */
export function oddsOf(
  npc: Traits,
  { items, tables }: Drops,
  rules: Parsed<typeof coinRules & typeof valueRules>,
): Odds {
  const tally = tallyOf(npc, tables, new Map());
  for (const id of [...npc.equipment, ...npc.inventory]) addIndependent(tally, id, 1, 1);
  const [low, high = low] = [npc.level].flat() as [number, number?];
  const meanLevel = (low + Math.max(low, high - 1)) / 2;
  const itemValue = (id: string) => {
    const item = items.get(id)!;
    return isAutovalued(item) ? meanLevel * rules.valuePerLevel : item.value;
  };
  const drops = [...tally].map(([key, { any, count }]) => {
    const isCoin = key.startsWith("/");
    const id = isCoin ? key.slice(1) : key;
    return {
      id,
      isCoin,
      chance: any * 100,
      count,
      value: count * (isCoin ? rules.coinValues[id as Coin] : itemValue(id)),
    };
  });
  return {
    drops,
    expectedValue: drops.reduce((total, { value }) => total + value, 0),
    computed: entriesOf(npc).filter(([source]) => typeof source === "function").length,
  };
}
