import { z } from "zod";
import type { Creature, Traits } from "../../core/creatures/creature.js";
import type { Population } from "../../core/creatures/population.js";
import type { Spawner } from "../../core/creatures/spawner.js";
import { DONE, type Outcome, type Refusal, refuse } from "../../core/events.js";
import type { Kernel } from "../../core/kernel.js";
import { Signal } from "../../core/signal.js";
import { looseKey, type Parsed, reference } from "../../core/vocabulary.js";
import {
  Bag,
  type BagRecord,
  COINS,
  type Coin,
  type coinRules,
  fillBag,
  type GoodsChange,
  type ItemRecord,
  itemFromRecord,
  MONEY,
  recordOfBag,
  type SomeCoins,
} from "./bag.js";
import { surplus } from "./bodies.js";
import type { Item, ItemDefinition } from "./item.js";
import { Offers } from "./offers.js";

/** An NPC can always be given more. Past this many things, it uses up what it has most of. */
const MAX_KEPT = 100;

export const inventoryKeys = {
  equipment: z.array(reference("items")).max(50).default([]).describe("Items that it starts with, wielded and worn."),
  inventory: z.array(reference("items")).max(50).default([]).describe("Items that it starts with in its bag."),
};

export const valueRules = {
  valuePerLevel: z.number().min(0).max(1e6).default(15).describe("What an `autovalue` item is worth for each level."),
  valueSpread: z.number().min(0).max(200).default(25).describe("How widely that value varies, as a percentage."),
};

export const isAutovalued = ({ properties }: ItemDefinition) =>
  Object.entries(properties).some(([name, set]) => looseKey(name) === "autovalue" && set === true);

export const outfitOf = ({ equipment, inventory }: Traits) => `${equipment}/${inventory}`;

/** An NPC's bag, in its record. */
interface NpcBagRecord extends BagRecord {
  hasBelongings?: true;
  issued: string[];
  /** What its file then said, so that an edit to that is followed. */
  outfit: string;
}

/** Makes items, and knows what each creature carries and has equipped. */
export class Inventories {
  /** Someone has got an item, or coins of some `worth`. What `isOwed` is no gift. */
  readonly received = new Signal<{
    receiver: Creature;
    giver?: Creature;
    item?: Item;
    worth?: number;
    isOwed?: boolean;
  }>();
  readonly used = new Signal<{ user: Creature; item: Item }>();
  /** A hosted player's bag is about to be read or changed. */
  readonly opening = new Signal<Creature>();
  readonly offers: Offers;
  /** Whether players' bags stand for a game's own inventories. */
  areOwn = false;
  private readonly bags = new WeakMap<Creature, Bag>();
  /** By key, the items of the snapshot that is being taken up. */
  private readonly restored = new WeakMap<object, Map<string, Item>>();
  private readonly toReissue: Creature[] = [];

  constructor(
    private readonly kernel: Kernel,
    private readonly population: Population,
    private readonly spawner: Spawner,
    private readonly content: { readonly items: ReadonlyMap<string, ItemDefinition> },
    private readonly rules: Parsed<typeof valueRules & typeof coinRules>,
    /** By zone. It outlives the zone, so that one that is removed and added again never repeats a key. */
    private readonly itemsMade: Map<string, number>,
  ) {
    this.offers = new Offers(kernel);
    population.recordParts.add("bag", {
      save: (npc) => this.recordOf(npc),
      restore: (npc, record) => this.restoreBag(npc, record),
    });
  }

  get definitions(): ReadonlyMap<string, ItemDefinition> {
    return this.content.items;
  }

  get madeCount(): number {
    return this.itemsMade.get(this.kernel.zoneId) ?? 0;
  }

  /** An NPC's starting items are made when they first matter. */
  bagOf(creature: Creature): Bag {
    if (creature.hosting) this.opening.emit(creature);
    return this.bags.get(creature) ?? this.assign(creature, this.outfit(creature, new Bag()));
  }

  assign(creature: Creature, bag: Bag): Bag {
    this.bags.set(creature, bag);
    if (!creature.isPlayer) bag.onChange = () => this.spawner.noteChange(creature);
    this.enrol(bag);
    return bag;
  }

  /** It makes no bag for one that has nothing. */
  findBag(creature: Creature): Bag | undefined {
    const { equipment, inventory } = creature.traits;
    return creature.hosting || equipment.length + inventory.length > 0 ? this.bagOf(creature) : this.bags.get(creature);
  }

  /** Nothing for an NPC whose starting items have yet to be made. */
  existingBagOf(creature: Creature): Bag | undefined {
    return this.bags.get(creature);
  }

  /** By slot. */
  equipmentOf(creature: Creature): ReadonlyMap<string, Item> | undefined {
    return this.findBag(creature)?.equipped;
  }

  carriedBy(creature: Creature): Iterable<Item> {
    return this.findBag(creature)?.items ?? [];
  }

  /** Puts a creature's starting items in a bag. */
  outfit(creature: Creature, bag: Bag): Bag {
    const { equipment, inventory } = creature.traits;
    for (const [index, kind] of [...equipment, ...inventory].entries()) {
      // During a reload, a creature's old traits may name an item that has gone.
      if (!this.content.items.has(kind)) continue;
      const item = this.issue(creature, kind, bag);
      const { slot = "" } = item.definition;
      if (index < equipment.length && creature.race.slots.has(slot)) bag.equipped.set(slot, item);
    }
    return bag;
  }

  /** Gives an NPC another of its starting items, unless it has as many as it started with. */
  replace(npc: Creature, kind: string): void {
    const { equipment, inventory } = npc.traits;
    const bag = this.bagOf(npc);
    const left = [...bag.items].filter((item) => item.kind === kind && this.wasIssuedTo(npc, item));
    if (left.length >= [...equipment, ...inventory].filter((each) => each === kind).length) return;
    // What was stolen is no longer missed, or this set would grow with every theft.
    bag.issued = new Set(Array.from(bag.items, ({ key }) => key).filter((key) => bag.issued?.has(key)));
    this.issue(npc, kind, bag);
  }

  wasIssuedTo(creature: Creature, item: Item): boolean {
    return this.bags.get(creature)?.issued?.has(item.key) ?? false;
  }

  /** All that an NPC carries and was not made with. */
  pickedUpBy(npc: Creature): Item[] {
    return [...this.carriedBy(npc)].filter((item) => !this.wasIssuedTo(npc, item));
  }

  nameOf(kind: string): string {
    return this.content.items.get(kind)!.name;
  }

  make(kind: string, level: number): Item {
    const definition = this.content.items.get(kind)!;
    const { valuePerLevel, valueSpread } = this.rules;
    const value = isAutovalued(definition)
      ? Math.round(level * valuePerLevel * (1 + this.kernel.random.between(-valueSpread, valueSpread) / 200))
      : definition.value;
    return { key: this.nextKey(), kind, definition, value };
  }

  nextKey(): string {
    const { zoneId } = this.kernel;
    const number = this.madeCount + 1;
    this.itemsMade.set(zoneId, number);
    return `${zoneId}:${number}`;
  }

  /** Whatever was in the slot goes back into the bag. */
  equip(creature: Creature, item: Item): Outcome {
    const { slot, name } = item.definition;
    if (slot === undefined) return refuse("cannot-equip", `The ${name} can be neither wielded nor worn.`);
    if (!creature.race.slots.has(slot)) return refuse("cannot-equip", `Your body has no place for the ${name}.`);
    const { equipped } = this.bagOf(creature);
    const previous = equipped.get(slot);
    if (previous === item) return DONE;
    if (previous) this.unequip(creature, previous);
    equipped.set(slot, item);
    this.announce("equipped", creature, item);
    return DONE;
  }

  unequip(creature: Creature, item: Item): void {
    const bag = this.bagOf(creature);
    if (!bag.isEquipped(item)) return;
    bag.equipped.delete(item.definition.slot!);
    this.announce("unequipped", creature, item);
  }

  /** As `Bag.request`, for both sides. */
  requestGift(giver: Creature, receiver: Creature, [kind, count]: GoodsChange): Refusal | undefined {
    const loss = giver.hosting && this.bagOf(giver).request([kind, -count]);
    const gain = !loss && receiver.hosting && this.bagOf(receiver).request([kind, count]);
    return gain ? refuse(gain.reason, `${receiver.name} cannot carry that.`) : loss;
  }

  give(giver: Creature, receiver: Creature, item: Item, isOwed = false): void {
    this.unequip(giver, item);
    const kept = receiver.isPlayer || isOwed ? [] : this.pickedUpBy(receiver);
    for (const old of surplus(kept, MAX_KEPT - 1, ({ kind }) => kind)) this.remove(receiver, old);
    this.bagOf(giver).moveItem(item, this.bagOf(receiver));
    this.kernel.events.emit("gave", giver, { target: receiver.id, item: item.kind, name: item.definition.name });
    this.received.emit({ receiver, giver, item, isOwed });
  }

  giveCoins(giver: Creature, receiver: Creature, coin: Coin, count: number): Outcome {
    const bag = this.bagOf(giver);
    if ((bag.coins.get(coin) ?? 0) < count) return refuse("not-found", `You do not have ${count} ${coin}.`);
    const worth = count * this.rules.coinValues[coin];
    const refusal = this.requestGift(giver, receiver, [MONEY, worth]);
    if (refusal) return refusal;
    bag.moveCoins(coin, this.bagOf(receiver), count);
    this.kernel.events.emit("gave", giver, { target: receiver.id, coin, count });
    this.received.emit({ receiver, giver, worth });
    return DONE;
  }

  /** Puts a new item in a bag. */
  grant(receiver: Creature, item: Item): void {
    this.bagOf(receiver).add(item);
    this.kernel.events.emit("gained", receiver, { item: item.kind, name: item.definition.name });
    this.received.emit({ receiver, item });
  }

  grantCoins(receiver: Creature, coins: SomeCoins): void {
    for (const coin of COINS) {
      const count = coins[coin];
      if (!count) continue;
      this.bagOf(receiver).addCoins(coin, count);
      this.kernel.events.emit("gained", receiver, { coin, count });
    }
  }

  /** Takes an item out of the world. */
  remove(carrier: Creature, item: Item): void {
    this.unequip(carrier, item);
    if (!this.bagOf(carrier).discard(item)) return;
    this.kernel.events.emit("lost", carrier, { item: item.kind, name: item.definition.name });
  }

  /** Swaps what an NPC started with for what its file says now. */
  reissue(npc: Creature): void {
    const bag = this.bags.get(npc);
    if (!bag) return;
    for (const item of bag.items)
      if (this.wasIssuedTo(npc, item)) npc.present ? this.remove(npc, item) : bag.discard(item);
    bag.issued = undefined;
    this.outfit(npc, bag);
  }

  /** Gives each item its latest definition, and takes off what no longer fits. */
  refresh(bag: Bag, carrier?: Creature): void {
    for (const item of bag.items) this.refreshItem(item);
    for (const [slot, { definition }] of bag.equipped) {
      if (definition.slot !== slot || !carrier?.race.slots.has(slot)) bag.equipped.delete(slot);
    }
  }

  refreshItem(item: Item): void {
    item.definition = this.content.items.get(item.kind) ?? item.definition;
    if (!isAutovalued(item.definition)) item.value = item.definition.value;
  }

  /** Fills a bag from a record, with its items as the content has them now. */
  fill(bag: Bag, record: BagRecord, carrier?: Creature): Bag {
    this.refresh(fillBag(bag, record, this.content.items), carrier);
    this.enrol(bag);
    return bag;
  }

  /** The item that a snapshot names. One that is in no bag is made from its record, once. */
  restoreItem(record: ItemRecord): Item {
    const items = this.restoredItems()!;
    if (!items.has(record.key)) items.set(record.key, itemFromRecord(record, this.content.items));
    return items.get(record.key)!;
  }

  save(): number {
    return this.madeCount;
  }

  restore(madeCount: number): void {
    this.itemsMade.set(this.kernel.zoneId, Math.max(madeCount, this.madeCount));
    for (const npc of this.toReissue.splice(0)) this.reissue(npc);
  }

  private restoredItems(): Map<string, Item> | undefined {
    const { restoring } = this.kernel;
    if (restoring && !this.restored.has(restoring)) this.restored.set(restoring, new Map());
    return restoring && this.restored.get(restoring);
  }

  private enrol(bag: Bag): void {
    const items = this.restoredItems();
    if (items) for (const item of bag.items) items.set(item.key, item);
  }

  private recordOf(npc: Creature): NpcBagRecord | undefined {
    const bag = this.bags.get(npc);
    if (!bag) return undefined;
    const [issued, outfit] = [[...(bag.issued ?? [])], outfitOf(npc.traits)];
    return { ...recordOfBag(bag), hasBelongings: bag.hasBelongings || undefined, issued, outfit };
  }

  private restoreBag(npc: Creature, record: NpcBagRecord): void {
    const bag = this.assign(npc, this.fill(new Bag(record.hasBelongings), record, npc));
    bag.issued = new Set(record.issued);
    if (record.outfit === outfitOf(npc.traits)) return;
    // No item is made until it is known which keys have been used.
    if (this.kernel.restoring) this.toReissue.push(npc);
    else this.reissue(npc);
  }

  private issue(creature: Creature, kind: string, bag: Bag): Item {
    const item = this.make(kind, creature.level);
    bag.add(item);
    if (!creature.isPlayer) bag.issued = (bag.issued ?? new Set<string>()).add(item.key);
    return item;
  }

  private announce(type: "equipped" | "unequipped", creature: Creature, { kind, definition }: Item): void {
    this.kernel.events.emit(type, creature, { item: kind, name: definition.name, slot: definition.slot! });
    this.spawner.noteChange(creature);
    this.population.changed.emit(creature);
  }
}
