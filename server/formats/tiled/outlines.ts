import type { Point } from "./map.js";

/** The x at which an outline crosses a horizontal line, in order. Between each pair is inside. */
export type Crossings = (y: number) => ArrayLike<number>;

/** An edge holds its top end and not its bottom one, which puts a line along an edge a hair below it. */
export function polygonCrossings(corners: readonly Point[]): Crossings {
  const found = new Float64Array(corners.length);
  return (y) => {
    let count = 0;
    let from = corners.at(-1)!;
    for (const to of corners) {
      if (from.y <= y !== to.y <= y) found[count++] = from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y);
      from = to;
    }
    return found.subarray(0, count).sort();
  };
}

export const between = (a: Point, b: Point, share = 0.5): Point => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

/** The ellipse that fills a parallelogram, which is what a turned box becomes where tiles are not square. */
export function ellipseCrossings(box: readonly Point[]): Crossings {
  const [first, second, third] = box as [Point, Point, Point];
  const centre = between(first, third);
  const u = { x: (second.x - first.x) / 2, y: (second.y - first.y) / 2 };
  const v = { x: (third.x - second.x) / 2, y: (third.y - second.y) / 2 };
  const reachSquared = u.y ** 2 + v.y ** 2;
  const lean = u.x * u.y + v.x * v.y;
  const area = Math.abs(u.x * v.y - u.y * v.x);
  return (y) => {
    const down = y - centre.y;
    if (down ** 2 >= reachSquared) return [];
    const half = area * Math.sqrt(reachSquared - down ** 2);
    return [centre.x + (lean * down - half) / reachSquared, centre.x + (lean * down + half) / reachSquared];
  };
}

/** A box with half circles for its short sides. `aspect` is its width over its height before it was placed. */
export function capsuleCrossings(box: readonly Point[], aspect: number): Crossings {
  const [a, b, c, d] = (aspect >= 1 ? box : [...box.slice(1), box[0]]) as [Point, Point, Point, Point];
  const cap = Math.min(aspect, 1 / aspect);
  const slice = (from: number, to: number) => [
    between(a, b, from),
    between(a, b, to),
    between(d, c, to),
    between(d, c, from),
  ];
  const pieces = [
    ellipseCrossings(slice(0, cap)),
    polygonCrossings(slice(cap / 2, 1 - cap / 2)),
    ellipseCrossings(slice(1 - cap, 1)),
  ];
  return (y) => {
    const all = pieces.flatMap((piece) => Array.from(piece(y)));
    return all.length > 0 ? [Math.min(...all), Math.max(...all)] : [];
  };
}
