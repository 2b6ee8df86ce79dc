import type { Creature, Handle, Identity, Traits } from "../../core/creatures/creature.js";
import type { Kernel } from "../../core/kernel.js";
import type { Parsed } from "../../core/vocabulary.js";
import { Bag, type Coin, type coinRules } from "../items/bag.js";
import { type Bodies, surplus } from "../items/bodies.js";
import { type Inventories, isAutovalued, type valueRules } from "../items/inventories.js";
import type { ItemDefinition } from "../items/item.js";
import { coinEntriesOf, entriesOf, type LootFunction, type LootTable, sharesOf } from "./loot-table.js";

/** Any more of what an NPC was given or picked up falls beside its body, where the ground's limits apply. */
const MAX_PICKED_UP_ON_BODY = 10;

export interface Drops {
  items: ReadonlyMap<string, ItemDefinition>;
  tables: ReadonlyMap<string, LootTable>;
}

/** Decides what lies with a dead NPC. */
export class Looting {
  constructor(
    private readonly kernel: Kernel,
    private readonly drops: Drops,
    private readonly inventories: Inventories,
    private readonly bodies: Bodies,
    private readonly handleOf: (creature: Creature) => Handle,
  ) {}

  /** If no player helped to kill it, there is no loot. What the NPC had picked up is still dropped. */
  layBody(npc: Creature, killer: Creature, owners: ReadonlySet<Identity>): void {
    const items = surplus(this.inventories.pickedUpBy(npc), MAX_PICKED_UP_ON_BODY, ({ kind }) => kind);
    if (items.length > 0) this.bodies.leave(npc, this.inventories.bagOf(npc), { items, coins: [] });
    const goods = this.strip(npc, owners.size > 0);
    if (owners.size > 0) this.roll(npc.traits, npc, killer, goods);
    this.bodies.lay(npc, goods, owners);
  }

  /** For an NPC that goes without dying. */
  leaveWhatItPickedUp(npc: Creature): void {
    const goods = this.strip(npc, false);
    if (!goods.isEmpty) this.bodies.leave(npc, goods);
  }

  private strip(npc: Creature, alsoOutfit: boolean): Bag {
    const carried = this.inventories.bagOf(npc);
    const goods = new Bag();
    for (const item of carried.items)
      if (alsoOutfit || !this.inventories.wasIssuedTo(npc, item)) carried.moveItem(item, goods);
    for (const coin of [...carried.coins.keys()]) carried.moveCoins(coin, goods);
    return goods;
  }

  /** Each entry is rolled by itself. */
  private roll(table: LootTable, npc: Creature, killer: Creature, goods: Bag): void {
    const { random } = this.kernel;
    for (const [source, chance] of entriesOf(table)) {
      if (!random.chance(chance)) continue;
      const id = typeof source === "function" ? this.compute(source, npc, killer) : random.oneOf(source);
      if (id === undefined) continue;
      const inner = this.drops.tables.get(id);
      if (inner) this.roll(inner, npc, killer, goods);
      else if (this.drops.items.has(id)) goods.items.add(this.inventories.make(id, npc.level));
    }
    for (const [coin, count, chance] of coinEntriesOf(table)) if (random.chance(chance)) goods.addCoins(coin, count);
  }

  private compute(source: LootFunction, npc: Creature, killer: Creature): string | undefined {
    return this.kernel.guard(npc, "a loot function", () => {
      const choice = source(this.handleOf(killer), this.handleOf(npc));
      if (!choice) return undefined;
      const id = this.kernel.random.oneOf(choice);
      if (this.drops.items.has(id) || this.drops.tables.has(id)) return id;
      throw new Error(`there is no item or table "${id}"`);
    });
  }
}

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
