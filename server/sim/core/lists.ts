/** Adds an item to the list that a map keeps under a key. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/** One empty list for all, so that having nothing allocates nothing. */
export const NONE: readonly never[] = [];
