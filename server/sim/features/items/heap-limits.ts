import type { Identity } from "../../core/creatures/creature.js";
import type { Bag } from "./bag.js";
import type { Item } from "./item.js";

interface Heap {
  readonly dropper?: string;
  readonly owners: ReadonlySet<Identity>;
  readonly goods: Bag;
}

export interface Limits {
  heaps: number;
  items: number;
}

/** For what one player has dropped in a zone. It holds a whole bag, even one that gifts have overloaded. */
export const PLAYER_LIMITS: Limits = { heaps: 100, items: 1000 };
/** For all that has been players'. Every item in view is sent to a client that joins. */
export const LITTER_LIMITS: Limits = { heaps: 1000, items: 2000 };
/** For all else, so that litter pushes out no loot. */
export const LOOT_LIMITS: Limits = { heaps: 1000, items: 5000 };
/** Among those who have left no more than this, the oldest goes first. */
const ALLOWANCE: Limits = { heaps: 10, items: 20 };

/** Whom a heap counts against: who dropped it, or else who won it. */
const accountOf = ({ dropper, owners }: Heap) => dropper ?? owners.values().next().value;

/** What must go from some heaps, given oldest first. Whoever has left most loses what they have most of. */
export function excessIn<T extends Heap>(heaps: readonly T[], limits: Limits): { heap: T; item?: Item }[] {
  const whole = new Set(surplus(heaps, limits.heaps, accountOf, ALLOWANCE.heaps));
  const rest = heaps.filter((heap) => !whole.has(heap));
  const isOver = rest.reduce((total, { goods }) => total + goods.items.size, 0) > limits.items;
  const lying = isOver ? rest.flatMap((heap) => Array.from(heap.goods.items, (item) => ({ heap, item }))) : [];
  const commonestFirst = surplus(lying, 0, ({ item }) => item.kind);
  return [
    ...Array.from(whole, (heap) => ({ heap })),
    ...surplus(commonestFirst, limits.items, ({ heap }) => accountOf(heap), ALLOWANCE.items),
  ];
}

/**
 * What must go for only `room` of some things to be left. The largest group gives first, so none can crowd out another,
 * and otherwise those go that come first. Groups of up to `allowance` count as equal.
 */
export function surplus<T>(things: readonly T[], room: number, groupOf: (thing: T) => unknown, allowance = 0): T[] {
  if (things.length <= room) return [];
  const sizes = new Map<unknown, number>();
  const ranked = things.toReversed().map((thing) => {
    const group = groupOf(thing);
    const size = (sizes.get(group) ?? 0) + 1;
    sizes.set(group, size);
    return { thing, rank: Math.max(size, allowance) };
  });
  ranked.reverse().sort((a, b) => b.rank - a.rank);
  return ranked.slice(0, things.length - room).map(({ thing }) => thing);
}
