import type { Value } from "../../core/variables.js";
import { Bag, type Coin } from "./bag.js";
import { type Item, type ItemDefinition, itemSchema } from "./item.js";

// The JSON in which goods are saved. A change to these shapes needs a migration.

interface ItemRecord {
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

export const recordOfBag = (bag: Bag, items = [...bag.items]): BagRecord => ({
  items: items.map((item) => {
    const { key, kind, definition, value, parcelOf, variables } = item;
    const slot = bag.isEquipped(item) ? definition.slot : undefined;
    return {
      key,
      kind,
      name: definition.name,
      value,
      slot,
      parcelOf,
      variables: variables?.size ? [...variables] : undefined,
    };
  }),
  coins: [...bag.coins],
});

export function fillBag(bag: Bag, record: BagRecord, definitions: Items): Bag {
  for (const { name, slot, variables, ...rest } of record.items) {
    const definition = definitions.get(rest.kind) ?? { ...itemSchema.parse({ name, slot }), value: rest.value };
    const item: Item = { ...rest, definition, variables: variables && new Map(variables) };
    bag.items.add(item);
    if (slot !== undefined) bag.equipped.set(slot, item);
  }
  for (const [coin, count] of record.coins) bag.addCoins(coin, count);
  return bag;
}

export const bagFromRecord = (record: BagRecord, definitions: Items) => fillBag(new Bag(true), record, definitions);
