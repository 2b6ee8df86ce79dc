import { z } from "zod";
import { type Band, line, NEUTRAL } from "../../core/creatures/bands.js";
import type { Identity } from "../../core/creatures/creature.js";
import { own, type Parsed, percent, reference, seconds } from "../../core/vocabulary.js";
import { Bag, type BagRecord, recordOfBag } from "../items/bag.js";
import { surplus } from "../items/bodies.js";
import type { Inventories } from "../items/inventories.js";
import type { Item } from "../items/item.js";

const ware = z.strictObject({
  item: reference("items").describe("What it sells."),
  price: z.int().min(1).max(1e9).optional().describe("In copper, before the band. The item's value, unless given."),
  count: z
    .int()
    .min(1)
    .max(1e6)
    .optional()
    .describe("How many it has when fully stocked. Without it, there is no end."),
  restock: seconds.min(1).default(60).describe("How long each one takes to come back."),
});
export type Ware = z.output<typeof ware>;

const shop = z.strictObject({
  sells: z
    .array(z.union([reference("items").transform((item) => ware.parse({ item })), ware]))
    .max(100)
    .refine((wares) => new Set(wares.map(({ item }) => item)).size === wares.length, "lists an item twice")
    .default([])
    .describe("Each an item, or `{ item, price, count, restock }`."),
  buys: z
    .union([z.boolean(), z.array(reference("items"))])
    .default(true)
    .describe("`true` for anything, `false` for nothing, or a list of items."),
  buyRate: percent.default(40).describe("The percentage of an item's value that it pays, before the band."),
  say: line
    .default({ distrustful: "Pay, and be quick about it.", cordial: "Have a look.", hero: "For you, my best prices." })
    .describe("What it says as it shows its wares."),
  isHidden: z.boolean().default(false).describe("Whether only the action `open shop` opens it."),
});
export type Shop = z.output<typeof shop>;

export const shopKeys = { shop: shop.optional().describe("Makes it a shopkeeper.") };

const rate = (percentage: number) => z.number().min(1).max(10_000).default(percentage).describe("A percentage.");

export const shopRules = {
  prices: z
    .strictObject({ distrustful: rate(125), cordial: rate(100), friendly: rate(85), hero: rate(70) })
    .prefault({})
    .describe("What shops ask of each band. They pay in inverse proportion."),
};

type Rates = Parsed<typeof shopRules>["prices"];

const rateFor = (band: Band = NEUTRAL, rates: Rates) => own<number>(rates, band) ?? rates.distrustful;

export const askingPrice = (listed: number, band: Band | undefined, rates: Rates) =>
  Math.ceil((listed * rateFor(band, rates)) / 100);

/**
 * Never more than the least for which any shop would sell the item to anyone, new at `cheapest` or second-hand at its
 * `value`. So no round of trades makes money, whatever the shops and the bands.
 */
export function offeredPrice(
  value: number,
  cheapest: number,
  shop: Shop,
  band: Band | undefined,
  rates: Rates,
): number {
  const ceiling = (Math.min(value, cheapest) * Math.min(...Object.values(rates))) / 100;
  return Math.floor(Math.min((value * shop.buyRate) / rateFor(band, rates), ceiling));
}

const MAX_SECOND_HAND = 20;

/** Anything but a new optional key needs a migration. */
interface StockRecord {
  fullAt: [item: string, time: number][];
  secondHand: BagRecord;
  /** One for each second-hand item. */
  sellers: string[];
}

/** What one shopkeeper has left. Restocking is worked out from timestamps, so it needs no timer. */
export class Stock {
  /** What players have sold to it lately. */
  readonly secondHand = new Bag();
  private readonly sellers = new WeakMap<Item, Identity>();
  /** By item: when the last of those that were sold comes back. */
  private readonly fullAt = new Map<string, number>();

  static from({ fullAt, secondHand, sellers }: StockRecord, inventories: Inventories): Stock {
    const stock = new Stock();
    const items = [...inventories.fill(stock.secondHand, secondHand).items];
    for (const [index, item] of items.entries()) stock.sellers.set(item, sellers[index]!);
    for (const [item, time] of fullAt) stock.fullAt.set(item, time);
    return stock;
  }

  /** Nothing, if it has neither bought anything nor sold what is limited. */
  save(): StockRecord | undefined {
    const { fullAt, secondHand } = this;
    if (fullAt.size === 0 && secondHand.isEmpty) return undefined;
    const sellers = Array.from(secondHand.items, (item) => `${this.sellers.get(item)}`);
    return { fullAt: [...fullAt], secondHand: recordOfBag(secondHand), sellers };
  }

  rename(kindOf: (former: string) => string): void {
    const times = [...this.fullAt];
    this.fullAt.clear();
    for (const [item, time] of times) this.fullAt.set(kindOf(item), Math.max(time, this.fullAt.get(kindOf(item)) ?? 0));
  }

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
