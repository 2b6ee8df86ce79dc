import type { Creature } from "../../core/creatures/creature.js";
import type { Spot } from "../../core/space/geometry.js";
import { Bag } from "../items/bag.js";
import type { Item } from "../items/item.js";
import { ownerOfItem } from "./locator.js";
import type { Cue, Stage } from "./stage.js";

const MAX_CREATED_ITEMS = 500;

const created = new WeakSet<Item>();
/** For each zone and kind of item: at most how many created ones it holds, and when they were last counted. */
const tallies = new WeakMap<Stage, Map<string, { count: number; countedAt?: number }>>();

function countCreated({ bodies, population, inventories }: Stage, kind: string): number {
  // What players have put down does not count, or one of them could use up the limit.
  const lying = [...bodies.byId.values()].flatMap(({ goods }) => (goods.hasBelongings ? [] : [...goods.items]));
  const carried = [...population.npcs.values()].flatMap((npc) => [...inventories.carriedBy(npc)]);
  return [...lying, ...carried].filter((item) => item.kind === kind && created.has(item)).length;
}

/** Throws if the zone has as many as it may. The limit is by kind, so that one runaway script spoils no other's gift. */
export function createItem({ stage, owner }: Cue, kind: string): Item {
  const byKind = tallies.get(stage) ?? new Map();
  const tally = byKind.get(kind) ?? { count: 0 };
  tallies.set(stage, byKind.set(kind, tally));
  if (tally.count >= MAX_CREATED_ITEMS && tally.countedAt !== stage.kernel.now) {
    tally.count = countCreated(stage, kind);
    tally.countedAt = stage.kernel.now;
  }
  if (tally.count >= MAX_CREATED_ITEMS) throw new Error(`a zone may hold ${MAX_CREATED_ITEMS} created "${kind}"`);
  tally.count++;
  const item = stage.inventories.make(kind, owner.creature?.level ?? 1);
  created.add(item);
  return item;
}

export function leaveItem(stage: Stage, spot: Spot, item: Item): void {
  const bag = new Bag();
  bag.items.add(item);
  stage.bodies.leave(spot, bag);
}

/** Takes an item out of the world, from a carrier's bag or from a heap. Its `death` scripts run. */
export function destroyItem(stage: Stage, item: Item, from: Creature | Spot): void {
  const { inventories, bodies } = stage;
  const body = bodies.index.near(from, 0).find(({ goods }) => goods.items.has(item));
  const carrier = body ? undefined : (from as Creature);
  if (body) bodies.destroy(body, item);
  else inventories.remove(carrier!, item);
  stage.scripts.destroyed.emit(ownerOfItem(item, from, carrier));
}
