import type { Creature, Handle, Identity } from "../../core/creatures/creature.js";
import type { Kernel } from "../../core/kernel.js";
import { Bag } from "../items/bag.js";
import type { Bodies } from "../items/bodies.js";
import { surplus } from "../items/heap-limits.js";
import type { Inventories } from "../items/inventories.js";
import type { ItemDefinition } from "../items/item.js";
import { coinEntriesOf, entriesOf, type LootFunction, type LootTable } from "./loot-table.js";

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

  /** Where no player had a hand in it, nothing new enters the world. What the NPC had picked up is still left. */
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
