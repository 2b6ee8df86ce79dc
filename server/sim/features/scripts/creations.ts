import type { Creature } from "../../core/creatures/creature.js";
import type { Spot } from "../../core/space/geometry.js";
import { Bag } from "../items/bag.js";
import type { Item } from "../items/item.js";
import { ownerOfCreature, ownerOfItem } from "./locator.js";
import type { Cue, Stage } from "./stage.js";

const MAX_CREATED_ITEMS = 500;

function itemsInZone({ bodies, population, inventories }: Stage): Item[] {
  // What players have put down does not count, or one of them could use up the limit.
  const lying = [...bodies.byId.values()].flatMap(({ goods }) => (goods.hasBelongings ? [] : [...goods.items]));
  const carried = [...population.npcs.values()].flatMap((npc) => [...inventories.carriedBy(npc)]);
  return [...lying, ...carried];
}

/** Throws if the zone has as many as it may. The limit is by kind, so that one runaway script spoils no other's gift. */
export function createItem({ stage, owner }: Cue, kind: string): Item {
  const { created } = stage.scripts;
  const tally = created.get(kind) ?? created.set(kind, { items: new Set() }).get(kind)!;
  if (tally.items.size >= MAX_CREATED_ITEMS && tally.countedAt !== stage.kernel.now) {
    tally.items = new Set(itemsInZone(stage).filter((item) => tally.items.has(item)));
    tally.countedAt = stage.kernel.now;
  }
  if (tally.items.size >= MAX_CREATED_ITEMS) throw new Error(`a zone may hold ${MAX_CREATED_ITEMS} created "${kind}"`);
  const item = stage.inventories.make(kind, owner.creature?.level ?? 1);
  tally.items.add(item);
  return item;
}

/** The variable of an NPC that was created in a fight. It holds the id of the NPC whose fight that is. */
export const SUMMONER = "summoner:";

export function markSummon({ memory, spawner }: Stage, npc: Creature, creator: Creature): void {
  const to = memory.read(ownerOfCreature(creator), SUMMONER) ?? (spawner.summons.isFighting(creator) && creator.id);
  if (to && !creator.isPlayer) memory.write(ownerOfCreature(npc), SUMMONER, { to });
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
