import type { Creature } from "../body/creature.js";
import { Bag } from "../items/bag.js";
import type { Item } from "../items/item.js";
import type { Spot } from "../space/geometry.js";
import type { Owner, Stage } from "./stage.js";

export const MAX_CREATED_ITEMS = 500;

/** The items that scripts have made in each zone, and that may still lie there. */
const litter = new WeakMap<Stage, Set<Item>>();

/** Makes an item on the ground. Throws if the zone has as many as it may. */
export function leaveItem(stage: Stage, spot: Spot, item: Item): void {
  let made = litter.get(stage) ?? new Set<Item>();
  if (made.size >= MAX_CREATED_ITEMS) {
    const lying = [...stage.bodies.byId.values()].flatMap(({ goods }) => [...goods.items]);
    made = new Set(lying.filter((each) => made.has(each)));
  }
  litter.set(stage, made);
  if (made.size >= MAX_CREATED_ITEMS) throw new Error(`a zone may hold ${MAX_CREATED_ITEMS} created items`);
  made.add(item);
  const bag = new Bag();
  bag.items.add(item);
  stage.bodies.leave(spot, bag);
}

/** Takes an item out of the world, from a carrier's bag or from a heap. Its `death` scripts run. */
export function destroyItem(stage: Stage, item: Item, from: Creature | Spot): void {
  const { inventories, bodies } = stage;
  const body = bodies.index.near(from, 0).find(({ goods }) => goods.items.has(item));
  const carrier = body ? undefined : (from as Creature);
  const owner: Owner = {
    kind: "item",
    id: item.key,
    name: item.definition.name,
    identity: item,
    item,
    creature: carrier,
    spot: from,
  };
  if (body) bodies.destroy(body, item);
  else inventories.remove(carrier!, item);
  stage.destroyed.emit(owner);
}
