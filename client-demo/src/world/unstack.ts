import type { Area } from "./geometry.js";

/** Any higher, and nobody could tell whose name it is. In the screen's pixels. */
const MOST_RAISE = 74;

/** How far to raise each tag so that it clears those below it. A tag stands centred on its `x` and `y`. */
export function unstack(tags: Area[]): number[] {
  const placed: typeof tags = [];
  const raises = tags.map(() => 0);
  for (const [index, tag] of [...tags.entries()].sort(([, one], [, other]) => other.y - one.y)) {
    let { y } = tag;
    for (const other of placed) {
      const isAbreast = Math.abs(other.x - tag.x) < (other.width + tag.width) / 2;
      if (isAbreast && y > other.y - other.height && y - tag.height < other.y) y = other.y - other.height;
    }
    raises[index] = Math.min(MOST_RAISE, Math.round(tag.y - y));
    placed.push({ ...tag, y });
    placed.sort((one, other) => other.y - one.y);
  }
  return raises;
}
