import type { Progress } from "../../core/creatures/sheet.js";

/** For each of the old keys, where it stands among the new, if it does. As many as possible keep their order. */
function align(before: readonly string[], after: readonly string[]): (number | undefined)[] {
  const common = Array.from({ length: before.length + 1 }, () => new Array<number>(after.length + 1).fill(0));
  for (let i = before.length - 1; i >= 0; i--)
    for (let j = after.length - 1; j >= 0; j--)
      common[i]![j] =
        before[i] === after[j] ? common[i + 1]![j + 1]! + 1 : Math.max(common[i + 1]![j]!, common[i]![j + 1]!);
  const places = new Array<number | undefined>(before.length).fill(undefined);
  for (let i = 0, j = 0; i < before.length && j < after.length; ) {
    if (before[i] === after[j]) places[i++] = j++;
    else if (common[i + 1]![j]! >= common[i]![j + 1]!) i++;
    else j++;
  }
  const claim = (from: number, isIt: (key: string, index: number) => boolean) => {
    const found = after.findIndex((key, index) => !places.includes(index) && isIt(key, index));
    if (found >= 0) places[from] ??= found;
  };
  // Then those that were moved, and last those whose wording was changed.
  for (const [from, old] of before.entries()) claim(from, (key) => key === old);
  for (const [from, old] of before.entries())
    claim(from, (key, index) => isWait(old) && isWait(key) && index === (places[from - 1] ?? from - 1) + 1);
  return places;
}

const isWait = (key: string) => key.startsWith("wait ");

/**
 * Carries progress over to a quest whose steps have changed. The player stays on their step and repeats none that they
 * did. A step that was added behind them is not asked. `step` is past the last if nothing is left to do.
 */
export function progressAfterEdit(progress: Progress, keys: readonly string[]): Progress {
  const { step, count, steps: before, done = [] } = progress;
  if (!before) return { step: Math.min(step, keys.length - 1), count, steps: keys };
  const places = align(before, keys);
  const placesOf = (isDone: boolean) =>
    places.flatMap((place, from) =>
      place !== undefined && isDone === (from < step || done.includes(from)) ? place : [],
    );
  const finished = placesOf(true);
  // With their own step gone, whatever has taken its place is next.
  const own = places[step] ?? (places.slice(0, step).findLast((place) => place !== undefined) ?? -1) + 1;
  let next = Math.min(own, ...placesOf(false));
  while (finished.includes(next)) next++;
  const ahead = finished.filter((place) => place > next);
  return {
    step: next,
    count: next === places[step] ? count : 0,
    steps: keys,
    ...(ahead.length > 0 && { done: ahead }),
  };
}
