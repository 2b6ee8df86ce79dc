import type { Creature } from "../body/creature.js";
import type { Kernel } from "../kernel/kernel.js";
import { DONE, type Outcome, refuse } from "../kernel/outcome.js";
import { Signal } from "../kernel/signal.js";
import { looseKey, type Parsed, seconds } from "../kernel/vocabulary.js";
import type { Spot } from "../space/geometry.js";
import { SpatialIndex } from "../space/spatial-index.js";
import type { Terrain } from "../space/terrain.js";
import { type Bag, MAX_BAG_ITEMS } from "./bag.js";
import { namesOf } from "./item.js";

/** Goods outlast their body. When a zone has more heaps of them than this, the oldest goes. */
export const MAX_HEAPS = 1000;

export const bodyRules = {
  lootRights: seconds.default(30).describe("For how long only those who hurt a creature may take its loot."),
  bodyLasts: seconds.default(60).describe("For how long a body lies. What nobody took stays, as a heap."),
};

export interface Body extends Spot {
  readonly id: string;
  readonly name: string;
  /** The words by which a command can name it. */
  readonly names: readonly string[];
  readonly sprite?: string;
  readonly goods: Bag;
  readonly owners: ReadonlySet<string>;
  readonly ownedUntil: number;
  decayed: boolean;
}

/** The dead, and the loot that lies with them. */
export class Bodies {
  readonly byId = new Map<string, Body>();
  readonly index: SpatialIndex<Body>;
  /** A body appeared, was looted, decayed or went. */
  readonly changed = new Signal<Body>();
  private readonly heaps = new Set<Body>();

  constructor(
    private readonly kernel: Kernel,
    terrain: Terrain,
    private readonly rules: Parsed<typeof bodyRules>,
  ) {
    this.index = new SpatialIndex(terrain, 4);
  }

  lay(npc: Creature, goods: Bag, owners: ReadonlySet<string>): void {
    const { x, y, tile, name, traits } = npc;
    const id = `body:${npc.id}`;
    const names = [id, npc.id, name, ...traits.id, "body", "corpse", "loot"];
    const ownedUntil = this.kernel.now + this.rules.lootRights * 1000;
    const body = { id, x, y, tile, name, names, sprite: traits.sprite, goods, owners, ownedUntil, decayed: false };
    this.byId.set(id, body);
    this.index.add(body);
    this.changed.emit(body);
    this.kernel.scheduler.after(this.rules.bodyLasts * 1000, () => this.decay(body));
  }

  mayTake(taker: Creature, body: Body): boolean {
    return this.kernel.now >= body.ownedUntil || body.owners.has(taker.id);
  }

  /** Takes everything, or the one item or kind of coin that `what` names. */
  take(taker: Creature, bag: Bag, body: Body, what?: string): Outcome {
    const { items, coins } = select(body.goods, what);
    if (items.length + coins.length === 0) return refuse("gone", what ? "It is gone." : "There is nothing left.");
    if (!this.mayTake(taker, body)) {
      const wait = Math.ceil((body.ownedUntil - this.kernel.now) / 1000);
      return refuse("not-yours", `That belongs to those who fought for it, for ${wait} more seconds.`);
    }
    const { events } = this.kernel;
    const taken = items.filter((item) => body.goods.moveItem(item, bag));
    for (const { kind, definition } of taken) events.emit("took", taker, { item: kind, name: definition.name });
    for (const coin of coins) events.emit("took", taker, { coin, count: body.goods.moveCoins(coin, bag) });
    this.settle(body);
    return taken.length < items.length ? refuse("bag-full", `Your bag holds only ${MAX_BAG_ITEMS} items.`) : DONE;
  }

  private decay(body: Body): void {
    body.decayed = true;
    this.heaps.add(body);
    this.settle(body);
    if (this.heaps.size > MAX_HEAPS) this.remove(this.heaps.values().next().value!);
  }

  private settle(body: Body): void {
    if (body.decayed && body.goods.isEmpty) this.remove(body);
    else this.changed.emit(body);
  }

  private remove(body: Body): void {
    this.heaps.delete(body);
    this.byId.delete(body.id);
    this.index.remove(body);
    this.changed.emit(body);
  }
}

/** What `what` names in a bag: one item, some coins, or with no name everything. */
export function select(goods: Bag, what?: string) {
  const word = what === undefined ? "all" : looseKey(what);
  const items = [...goods.items];
  return {
    items: word === "all" ? items : items.filter((item) => namesOf(item).map(looseKey).includes(word)).slice(0, 1),
    coins: [...goods.coins.keys()].filter((coin) => ["all", "coins", coin].includes(word)),
  };
}
