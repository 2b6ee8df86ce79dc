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
