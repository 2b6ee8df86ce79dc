import type { Identity } from "../../core/creatures/creature.js";
import { Bag } from "../items/bag.js";
import { surplus } from "../items/heap-limits.js";
import type { Item } from "../items/item.js";
import type { Ware } from "./shop.js";

const MAX_SECOND_HAND = 20;

/** What one shopkeeper has left. Restocking is worked out from timestamps, so it needs no timer. */
export class Stock {
  /** What players have sold to it lately. */
  readonly secondHand = new Bag();
  private readonly sellers = new WeakMap<Item, Identity>();
  /** By item: when the last of those that were sold comes back. */
  private readonly fullAt = new Map<string, number>();

  countOf({ item, count, restock }: Ware, now: number): number | undefined {
    const missing = Math.ceil(Math.max(0, (this.fullAt.get(item) ?? 0) - now) / (restock * 1000));
    return count === undefined ? undefined : Math.max(0, count - missing);
  }

  take({ item, count, restock }: Ware, now: number): void {
    if (count !== undefined) this.fullAt.set(item, Math.max(now, this.fullAt.get(item) ?? 0) + restock * 1000);
  }

  /** Whoever has sold it most loses the chance to buy back first. */
  keep(item: Item, from: Bag, seller: Identity): void {
    const { items } = this.secondHand;
    from.moveItem(item, this.secondHand);
    this.sellers.set(item, seller);
    for (const old of surplus([...items], MAX_SECOND_HAND, (each) => this.sellers.get(each))) items.delete(old);
  }
}
