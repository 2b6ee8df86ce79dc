import { z } from "zod";
import type { Creature } from "../body/creature.js";
import type { Population } from "../body/population.js";
import type { Kernel } from "../kernel/kernel.js";
import { DONE, type Outcome, refuse } from "../kernel/outcome.js";
import { looseKey, type Parsed, reference } from "../kernel/vocabulary.js";
import { Bag } from "./bag.js";
import type { Item, ItemDefinition } from "./item.js";

export const inventoryKeys = {
  equipment: z.array(reference("items")).max(50).default([]).describe("Items that it starts with, wielded and worn."),
  inventory: z.array(reference("items")).max(50).default([]).describe("Items that it starts with in its bag."),
};

export const valueRules = {
  valuePerLevel: z.number().min(0).max(1e6).default(15).describe("What an `autovalue` item is worth for each level."),
  valueSpread: z.number().min(0).max(200).default(25).describe("How widely that value varies, as a percentage."),
};

declare module "../body/creature.js" {
  interface Traits extends Parsed<typeof inventoryKeys> {}
}

export const isAutovalued = ({ properties }: ItemDefinition) =>
  Object.entries(properties).some(([name, set]) => looseKey(name) === "autovalue" && set === true);

/** Makes items, and knows what each creature carries and has equipped. */
export class Inventories {
  private readonly bags = new WeakMap<Creature, Bag>();
  /** The items that an NPC was made with, as against those that it picked up. */
  private readonly issued = new WeakMap<Item, Creature>();
  private itemsMade = 0;

  constructor(
    private readonly kernel: Kernel,
    private readonly population: Population,
    private readonly items: ReadonlyMap<string, ItemDefinition>,
    private readonly rules: Parsed<typeof valueRules>,
  ) {}

  /** An NPC's starting items are made when they first matter. */
  bagOf(creature: Creature): Bag {
    return this.bags.get(creature) ?? this.assign(creature, this.outfit(creature, new Bag()));
  }

  assign(creature: Creature, bag: Bag): Bag {
    this.bags.set(creature, bag);
    return bag;
  }

  /** What a creature has equipped, by slot. It makes no bag for one that has nothing. */
  equipmentOf(creature: Creature): ReadonlyMap<string, Item> | undefined {
    return (creature.traits.equipment.length > 0 ? this.bagOf(creature) : this.bags.get(creature))?.equipped;
  }

  /** Puts a creature's starting items in a bag. */
  outfit(creature: Creature, bag: Bag): Bag {
    const { equipment, inventory } = creature.traits;
    for (const [index, kind] of [...equipment, ...inventory].entries()) {
      const item = this.make(kind, creature.level);
      const { slot = "" } = item.definition;
      bag.items.add(item);
      this.issued.set(item, creature);
      if (index < equipment.length && creature.race.slots.has(slot)) bag.equipped.set(slot, item);
    }
    return bag;
  }

  wasIssuedTo(creature: Creature, item: Item): boolean {
    return this.issued.get(item) === creature;
  }

  make(kind: string, level: number): Item {
    const definition = this.items.get(kind)!;
    const { valuePerLevel, valueSpread } = this.rules;
    const value = isAutovalued(definition)
      ? Math.round(level * valuePerLevel * (1 + this.kernel.random.between(-valueSpread, valueSpread) / 200))
      : definition.value;
    return { key: `${this.kernel.zoneId}:${++this.itemsMade}`, kind, definition, value };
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

  private announce(type: "equipped" | "unequipped", creature: Creature, { kind, definition }: Item): void {
    this.kernel.events.emit(type, creature, { item: kind, name: definition.name, slot: definition.slot! });
    this.population.changed.emit(creature);
  }
}
