import type { Item } from "./item.js";

export const COINS = ["copper", "silver", "gold", "platinum"] as const;
export type Coin = (typeof COINS)[number];

export const MAX_BAG_ITEMS = 500;

/** Items and coins. They go from one bag to another in a single step. */
export class Bag {
  readonly items = new Set<Item>();
  readonly coins = new Map<Coin, number>();

  get isEmpty(): boolean {
    return this.items.size === 0 && this.coins.size === 0;
  }

  addCoins(coin: Coin, count: number): void {
    if (count > 0) this.coins.set(coin, (this.coins.get(coin) ?? 0) + count);
  }

  /** False, and nothing moves, if the other bag is full. */
  moveItem(item: Item, to: Bag): boolean {
    if (to.items.size >= MAX_BAG_ITEMS || !this.items.delete(item)) return false;
    to.items.add(item);
    return true;
  }

  /** Moves all of one kind of coin, and says how many that was. */
  moveCoins(coin: Coin, to: Bag): number {
    const count = this.coins.get(coin) ?? 0;
    this.coins.delete(coin);
    to.addCoins(coin, count);
    return count;
  }

  describe(): string {
    const items = [...this.items].map(({ definition }) => definition.short ?? definition.name);
    return [...items, ...[...this.coins].map(([coin, count]) => `${count} ${coin}`)].join(", ") || "nothing";
  }
}
