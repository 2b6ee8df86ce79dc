import type { Point } from "./geometry.js";

/** A name and its health bar, in the screen's pixels. */
const TAG_HEIGHT = 22;
/** Any higher, and nobody could tell whose name it is. */
const MOST_RAISE = 3 * TAG_HEIGHT;

/** How far to raise each tag so that it clears those below it. */
export function unstack(tags: (Point & { width: number })[]): number[] {
  const placed: typeof tags = [];
  const raises = tags.map(() => 0);
  for (const [index, tag] of [...tags.entries()].sort(([, one], [, other]) => other.y - one.y)) {
    let { y } = tag;
    for (const other of placed) {
      const isAbreast = Math.abs(other.x - tag.x) < (other.width + tag.width) / 2;
      if (isAbreast && Math.abs(other.y - y) < TAG_HEIGHT) y = other.y - TAG_HEIGHT;
    }
    raises[index] = Math.min(MOST_RAISE, Math.round(tag.y - y));
    placed.push({ ...tag, y });
    placed.sort((one, other) => other.y - one.y);
  }
  return raises;
}
