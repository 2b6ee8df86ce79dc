import { z } from "zod";
import { type Refusal, refuse } from "../../core/events.js";
import type { Value } from "../../core/variables.js";
import { looseKey } from "../../core/vocabulary.js";
import { type Item, type ItemDefinition, itemSchema, named } from "./item.js";

export const COINS = ["copper", "silver", "gold", "platinum"] as const;
export type Coin = (typeof COINS)[number];

export const someCoins = z
  .partialRecord(z.enum(COINS), z.int().min(1).max(1e9))
  .refine((coins) => Object.keys(coins).length > 0, "needs a coin, as in { silver: 5 }");
export type SomeCoins = z.output<typeof someCoins>;

const worth = (copper: number) => z.int().min(1).max(1e9).default(copper).describe("In copper.");

export const coinRules = {
  coinValues: z
    .strictObject({ copper: worth(1), silver: worth(10), gold: worth(100), platinum: worth(1000) })
    .prefault({})
    .describe("What each coin is worth."),
};

export const MAX_BAG_ITEMS = 500;

/** Items whose scripts have begun their work, and will destroy them. They pay for nothing. */
export const halfUsed = new WeakSet<Item>();
/** The share of a bag's room, by count and by mass, that other players can fill without asking. */
const UNASKED_SHARE = 0.5;

/** What a game's inventory calls money, which it counts in copper. */
export const MONEY = "coins";
/** No one condition, price or step of a quest asks for more of a kind. */
export const MOST_ASKED = 100;

/** So many more of a kind of item, or of `MONEY`. A loss is below 0. */
export type GoodsChange = readonly [kind: string, count: number];

/** A game's own inventory, for which a bag stands. */
export interface OwnInventory {
  /** Has the game make all of these changes, or none. */
  request(changes: readonly GoodsChange[]): Refusal | undefined;
  make(kind: string): Item;
}

/** Items and coins. They go from one bag to another in a single step. */
export class Bag {
  readonly items = new Set<Item>();
  readonly coins = new Map<Coin, number>();
  /** By slot. What is equipped stays among the items, so it is never in two places. */
  readonly equipped = new Map<string, Item>();

  /** It stands for a game's own inventory, whose limits are that game's. */
  isBottomless = false;
  ownInventory?: OwnInventory;
  /** By kind, how many more its `ownInventory` has than `items`. A stack of arrows need not be copied whole. */
  readonly stacked = new Map<string, number>();
  /** The keys of the items that an NPC was made with, as against those that it picked up. Some may have been stolen. */
  issued?: Set<string>;
  /** Called when a method has changed what it holds. */
  onChange?: () => void;

  /** `hasBelongings`: it is a player's, or was given something from such a bag. On the ground, that is litter. */
  constructor(public hasBelongings = false) {}

  get isEmpty(): boolean {
    return this.items.size === 0 && this.coins.size === 0;
  }

  get mass(): number {
    return [...this.items].reduce((total, { definition }) => total + definition.mass, 0);
  }

  isEquipped(item: Item): boolean {
    return this.equipped.get(item.definition.slot ?? "") === item;
  }

  /** Why an item cannot go in, if it cannot. */
  obstacleTo({ definition: { name, mass } }: Item, capacity: number, count = 1): Refusal | undefined {
    if (this.isBottomless) return undefined;
    if (this.items.size + count > MAX_BAG_ITEMS)
      return refuse("bag-full", `Your bag holds only ${MAX_BAG_ITEMS} items.`);
    return mass > 0 && this.mass + mass * count > capacity
      ? refuse("too-heavy", `The ${name} is more than you can carry.`)
      : undefined;
  }

  /** Call last before goods move, since a game's own inventory may refuse. If they then stay, that is put right. */
  request(...changes: GoodsChange[]): Refusal | undefined {
    return this.ownInventory?.request(changes);
  }

  /** Makes items of a stack, until there are `count` spare ones of its kind or it is used up. */
  unstack(kind: string, count = MOST_ASKED): void {
    const stacked = this.stacked.get(kind);
    if (!stacked) return;
    const spare = [...this.items].filter((item) => item.kind === kind && !item.parcelOf && !halfUsed.has(item));
    const more = Math.min(stacked, Math.max(0, count - spare.length));
    for (let made = 0; made < more; made++) this.items.add(this.ownInventory!.make(kind));
    if (more < stacked) this.stacked.set(kind, stacked - more);
    else this.stacked.delete(kind);
  }

  /** By kind, with its money. */
  counts(values: CoinValues): Map<string, number> {
    const counts = new Map([[MONEY, wealthOf(this, values)], ...this.stacked]);
    for (const { kind } of this.items) counts.set(kind, (counts.get(kind) ?? 0) + 1);
    return counts;
  }

  /** One to try changes on. It asks no game. */
  draft(): Bag {
    const { items, coins, equipped, stacked, isBottomless, ownInventory } = this;
    const copies = {
      items: new Set(items),
      coins: new Map(coins),
      equipped: new Map(equipped),
      stacked: new Map(stacked),
    };
    const make = (kind: string) => ownInventory!.make(kind);
    return Object.assign(new Bag(), copies, { isBottomless, ownInventory: ownInventory && { request() {}, make } });
  }

  hasAmpleRoomFor(item: Item, capacity: number): boolean {
    const isRoomy = this.isBottomless || this.items.size < MAX_BAG_ITEMS * UNASKED_SHARE;
    return isRoomy && !this.obstacleTo(item, capacity * UNASKED_SHARE);
  }

  add(item: Item): void {
    this.items.add(item);
    this.onChange?.();
  }

  addCoins(coin: Coin, count: number): void {
    if (count <= 0) return;
    this.coins.set(coin, (this.coins.get(coin) ?? 0) + count);
    this.onChange?.();
  }

  /** Says whether it was there. */
  discard(item: Item): boolean {
    if (this.isEquipped(item)) this.equipped.delete(item.definition.slot!);
    if (!this.items.delete(item)) return false;
    this.onChange?.();
    return true;
  }

  moveItem(item: Item, to: Bag): void {
    if (!this.discard(item)) return;
    to.add(item);
    to.hasBelongings ||= this.hasBelongings;
  }

  /** Removes up to `most` of one kind of coin, and says how many that was. */
  takeCoins(coin: Coin, most: number): number {
    const held = this.coins.get(coin) ?? 0;
    const count = Math.min(held, most);
    this.coins.delete(coin);
    this.addCoins(coin, held - count);
    if (count > 0) this.onChange?.();
    return count;
  }

  moveCoins(coin: Coin, to: Bag, most = Number.POSITIVE_INFINITY): number {
    const count = this.takeCoins(coin, most);
    to.addCoins(coin, count);
    to.hasBelongings ||= this.hasBelongings && count > 0;
    return count;
  }

  named(what: string): Item[] {
    return named(this.items, what);
  }

  /** The carrier's own items of a kind, or else their parcels of it for one quest. */
  sparesFirst(kind: string, parcelOf?: string): Item[] {
    this.unstack(kind);
    const items = [...this.items].filter(
      (item) => item.kind === kind && item.parcelOf === parcelOf && !halfUsed.has(item),
    );
    return items.sort((a, b) => Number(this.isEquipped(a)) - Number(this.isEquipped(b)));
  }

  /** What `what` names: one item, by choice a spare one, or some coins, or with no name everything but parcels. */
  select(what = "all"): { items: Item[]; coins: Coin[] } {
    const word = looseKey(what);
    const isItemId = word !== "all" && this.coins.size > 0 && [...this.items].some(({ kind }) => kind === what);
    const coins = isItemId ? [] : [...this.coins.keys()].filter((coin) => ["all", "coins", coin].includes(word));
    if (word === "all") return { items: [...this.items].filter(({ parcelOf }) => !parcelOf), coins };
    const matches = coins.length > 0 ? [] : this.named(what);
    const item = matches.find((item) => !this.isEquipped(item) && !item.parcelOf) ?? matches[0];
    return { items: item ? [item] : [], coins };
  }

  describe(): string {
    const items = [...this.items].map((item) => {
      const { short, name } = item.definition;
      return `${short ?? name}${this.isEquipped(item) ? " (equipped)" : ""}`;
    });
    for (const [kind, count] of this.stacked) items.push(`${count} more of ${kind}`);
    return [...items, ...[...this.coins].map(([coin, count]) => `${count} ${coin}`)].join(", ") || "nothing";
  }
}

/** What each coin is worth, in copper. */
export type CoinValues = Readonly<Record<Coin, number>>;

const cheapestFirst = (values: CoinValues) => COINS.toSorted((a, b) => values[a] - values[b]);

export const worthOf = (coins: SomeCoins, values: CoinValues) =>
  COINS.reduce((total, coin) => total + (coins[coin] ?? 0) * values[coin], 0);

export const wealthOf = ({ coins }: Bag, values: CoinValues) => worthOf(Object.fromEntries(coins), values);

/** The worth of all that a bag has of some coins. */
export const worthIn = ({ coins }: Bag, which: readonly Coin[], values: CoinValues) =>
  which.reduce((total, coin) => total + (coins.get(coin) ?? 0) * values[coin], 0);

/** An amount in the largest coins. What no coin is small enough for is left out. */
function inCoins(amount: number, values: CoinValues): [Coin, number][] {
  let left = amount;
  return cheapestFirst(values)
    .reverse()
    .flatMap((coin): [Coin, number][] => {
      const count = Math.floor(left / values[coin]);
      left -= count * values[coin];
      return count > 0 ? [[coin, count]] : [];
    });
}

export const describeAmount = (amount: number, values: CoinValues) =>
  inCoins(amount, values)
    .map(([coin, count]) => `${count} ${coin}`)
    .join(", ") || "nothing";

export const tooPoorFor = (bag: Bag, price: number, values: CoinValues): Refusal | undefined =>
  wealthOf(bag, values) < price
    ? refuse("too-poor", `That costs ${describeAmount(price, values)}, which you do not have.`)
    : undefined;

export function receive(bag: Bag, amount: number, values: CoinValues): void {
  for (const [coin, count] of inCoins(amount, values)) bag.addCoins(coin, count);
}

/** Pays with the smallest coins, and takes change. The bag must hold enough. */
export function pay(bag: Bag, price: number, values: CoinValues): void {
  let owed = price;
  for (const coin of cheapestFirst(values))
    if (owed > 0) owed -= bag.takeCoins(coin, Math.ceil(owed / values[coin])) * values[coin];
  receive(bag, -owed, values);
}

// The JSON in which goods are saved. A change to these shapes needs a migration.

export interface ItemRecord {
  key: string;
  kind: string;
  /** For when its file has gone. */
  name: string;
  value: number;
  slot?: string;
  parcelOf?: string;
  variables?: [string, Value][];
}

export interface BagRecord {
  items: ItemRecord[];
  coins: [Coin, number][];
}

export type Items = ReadonlyMap<string, ItemDefinition>;

export function recordOfItem({ key, kind, definition, value, parcelOf, variables }: Item, slot?: string): ItemRecord {
  const { name } = definition;
  return { key, kind, name, value, slot, parcelOf, variables: variables?.size ? [...variables] : undefined };
}

export function itemFromRecord({ name, slot, variables, ...rest }: ItemRecord, definitions: Items): Item {
  const definition = definitions.get(rest.kind) ?? { ...itemSchema.parse({ name, slot }), value: rest.value };
  return { ...rest, definition, variables: variables && new Map(variables) };
}

export const recordOfBag = (bag: Bag, items = [...bag.items]): BagRecord => ({
  items: items.map((item) => recordOfItem(item, bag.isEquipped(item) ? item.definition.slot : undefined)),
  coins: [...bag.coins],
});

export function fillBag(bag: Bag, record: BagRecord, definitions: Items): Bag {
  for (const saved of record.items) {
    const item = itemFromRecord(saved, definitions);
    bag.items.add(item);
    if (saved.slot !== undefined) bag.equipped.set(saved.slot, item);
  }
  for (const [coin, count] of record.coins) bag.addCoins(coin, count);
  return bag;
}
