/** The index of the last item whose key is at most `target`, or -1. The items are in order of key. */
export function lastAtMost<T>(items: ArrayLike<T>, target: number, keyOf: (item: T) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyOf(items[middle]!) <= target) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
