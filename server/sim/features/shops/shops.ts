import type { Creature } from "../../core/creatures/creature.js";
import { DONE, type Outcome, refuse } from "../../core/events.js";
import type { Needs } from "../../core/needs.js";
import type { Choice, Conversation } from "../dialog/conversations.js";
import type { Topic } from "../dialog/dialogs.js";
import { type CoinValues, MONEY, pay, receive, tooPoorFor } from "../items/bag.js";
import type { Item } from "../items/item.js";
import { askingPrice, offeredPrice, Stock, type Ware } from "./shop.js";

/** Something for sale. Its `value` is its price for one player, and a new one has its kind as its `key`. */
export interface Listing extends Item {
  count: number | undefined;
  source: Ware | Item;
}

/** Buying and selling, within a conversation with a shopkeeper. A trade happens whole or not at all. */
export class Shops implements Topic {
  readonly rank = 30;
  /** By the keeper's post, so that killing or moving it restocks nothing. */
  private readonly stocks = new WeakMap<object, Stock>();

  constructor(private readonly zone: Needs<"shops">) {
    zone.spawner.recordParts.add("stock", {
      save: (post) => this.stocks.get(post)?.save(),
      restore: (post, record) => this.stocks.set(post, Stock.from(record, zone.inventories)),
    });
  }

  get coinValues(): CoinValues {
    return this.zone.rules.coinValues;
  }

  concerns({ traits: { shop } }: Creature): boolean {
    return shop !== undefined && !shop.isHidden;
  }

  choices(conversation: Conversation): Choice[] {
    const isOpen = () => this.concerns(conversation.npc) && !conversation.isTrading;
    return [{ say: "Show me your wares.", isOpen, take: () => this.show(conversation) }];
  }

  open(conversation: Conversation): void {
    conversation.isTrading = conversation.npc.traits.shop !== undefined;
    this.zone.conversations.changed.emit(conversation.player);
  }

  /** Opens it, with the keeper's line. */
  show(conversation: Conversation): void {
    this.open(conversation);
    this.zone.dialogs.answer(conversation, conversation.npc.traits.shop!.say);
  }

  /** Those of keepers who are dead or away too. */
  allStocks(): Stock[] {
    return [...this.zone.spawner.allPosts()].flatMap((post) => this.stocks.get(post) ?? []);
  }

  listings({ npc, player }: Conversation): Listing[] {
    const stock = this.stockOf(npc);
    const priceOf = (listed: number) => askingPrice(listed, npc.bandTowards(player), this.zone.rules.prices);
    const fresh = npc.traits.shop!.sells.map((source) => {
      const definition = this.zone.content.items.get(source.item)!;
      const [value, count] = [priceOf(source.price ?? definition.value), stock.countOf(source, this.zone.kernel.now)];
      return { key: source.item, kind: source.item, definition, value, count, source };
    });
    this.zone.inventories.refresh(stock.secondHand);
    const used = [...stock.secondHand.items].map((item) => ({
      ...item,
      value: priceOf(item.value),
      count: 1,
      source: item,
    }));
    return [...fresh, ...used];
  }

  /** 0 if it does not want the item. */
  offerFor({ npc, player }: Conversation, { kind, value, parcelOf, definition }: Item): number {
    const shop = npc.traits.shop!;
    const isWanted = Array.isArray(shop.buys) ? shop.buys.includes(kind) : shop.buys;
    if (parcelOf !== undefined || definition.isBound || !isWanted) return 0;
    const cheapest = this.zone.content.lowestPrices.get(kind) ?? value;
    return offeredPrice(value, cheapest, shop, npc.bandTowards(player), this.zone.rules.prices);
  }

  buy(conversation: Conversation, listing: Listing, count: number): Outcome {
    const { inventories, stats, kernel, conversations, spawner } = this.zone;
    const { npc, player } = conversation;
    const { source, kind, value: price, definition } = listing;
    const [bag, stock] = [inventories.bagOf(player), this.stockOf(npc)];
    if (count > (listing.count ?? count))
      return refuse("sold-out", `${npc.name} has ${listing.count ? `only ${listing.count}` : "none"} left.`);
    const obstacle =
      tooPoorFor(bag, price * count, this.coinValues) ??
      bag.obstacleTo(listing, stats.capacity(player), count) ??
      bag.request([MONEY, -price * count], [kind, count]);
    if (obstacle) return obstacle;

    pay(bag, price * count, this.coinValues);
    for (let bought = 0; bought < count; bought++) {
      const item = "key" in source ? source : inventories.make(kind, npc.level);
      if ("key" in source) stock.secondHand.items.delete(source);
      else stock.take(source, kernel.now);
      if (listing.count !== undefined) spawner.noteChange(npc);
      bag.add(item);
      kernel.events.emit("bought", player, { item: kind, name: definition.name, price, from: npc.id });
      inventories.received.emit({ receiver: player, item });
    }
    conversations.keepOpen(player);
    this.tellCustomers(npc);
    return DONE;
  }

  sell(conversation: Conversation, item: Item): Outcome {
    const { inventories, kernel, conversations, scripts, spawner } = this.zone;
    const { npc, player } = conversation;
    const { name } = item.definition;
    const price = this.offerFor(conversation, item);
    if (price === 0) return refuse("not-wanted", `${npc.name} does not want the ${name}.`);
    // Otherwise a potion could be drunk, sold before it is destroyed, and bought back.
    scripts.finishWith(item);
    if (!inventories.bagOf(player).items.has(item)) return refuse("not-found", `The ${name} is used up.`);
    if (!conversations.isOpen(conversation)) return refuse("no-shop", `You are no longer talking to ${npc.name}.`);
    const refusal = inventories.bagOf(player).request([item.kind, -1], [MONEY, price]);
    if (refusal) return refusal;
    inventories.unequip(player, item);
    this.stockOf(npc).keep(item, inventories.bagOf(player), player.identity);
    spawner.noteChange(npc);
    receive(inventories.bagOf(player), price, this.coinValues);
    kernel.events.emit("sold", player, { item: item.kind, name, price, by: npc.id });
    conversations.keepOpen(player);
    this.tellCustomers(npc);
    return DONE;
  }

  private tellCustomers(npc: Creature): void {
    const { conversations } = this.zone;
    for (const player of conversations.talkingTo(npc)) conversations.changed.emit(player);
  }

  private stockOf(npc: Creature): Stock {
    const post = this.zone.spawner.postOf(npc);
    return this.stocks.get(post) ?? this.stocks.set(post, new Stock()).get(post)!;
  }
}
