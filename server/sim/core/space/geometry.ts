/** Somewhere on a map. `tile` is `y * width + x`. */
export interface Spot {
  readonly x: number;
  readonly y: number;
  readonly tile: number;
  /** The side of a body whose top left tile this is. It is 1 if absent. */
  readonly size?: number;
}

/** A rectangle of tiles, with its edges included. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

type Place = Pick<Spot, "x" | "y" | "size">;

/** The tiles that a body covers. */
export const boxOf = ({ x, y, size = 1 }: Place): Box => ({
  left: x,
  top: y,
  right: x + size - 1,
  bottom: y + size - 1,
});

/** The smallest box that holds some tiles, on a map of that `width`. */
export function boxOfTiles(tiles: readonly number[], width: number): Box {
  const box = { left: width, top: (tiles[0]! / width) | 0, right: 0, bottom: 0 };
  for (const tile of tiles) {
    const x = tile % width;
    const y = (tile - x) / width;
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

export const contains = (box: Box, x: number, y: number) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

export const overlap = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

export const intersects = (a: Box, b: Box) =>
  a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

export const grow = ({ left, top, right, bottom }: Box, before: number, after = before): Box => ({
  left: left - before,
  top: top - before,
  right: right + after,
  bottom: bottom + after,
});

/** The smallest box that holds both places with `margin` tiles to spare. */
export const boxAround = (a: Place, b: Place, margin: number): Box => ({
  left: Math.min(a.x, b.x) - margin,
  top: Math.min(a.y, b.y) - margin,
  right: Math.max(a.x, b.x) + margin,
  bottom: Math.max(a.y, b.y) + margin,
});

/** Along one axis, between the nearest tiles of two bodies. */
const gap = (a: number, sizeOfA = 1, b: number, sizeOfB = 1) =>
  Math.max(0, a < b ? b - a - sizeOfA + 1 : a - b - sizeOfB + 1);

export const squaredDistance = (a: Place, b: Place) =>
  gap(a.x, a.size, b.x, b.size) ** 2 + gap(a.y, a.size, b.y, b.size) ** 2;

/** Sight, aggression and the leash are circles. */
export const isWithin = (a: Place, b: Place, radius: number) => squaredDistance(a, b) <= radius * radius;

/** Reach is a square, so that a diagonal neighbour is one tile away. */
export const tilesApart = (a: Place, b: Place) =>
  Math.max(gap(a.x, a.size, b.x, b.size), gap(a.y, a.size, b.y, b.size));

export function nearest<T extends Place>(from: Place, candidates: Iterable<T>): T | undefined {
  let best: T | undefined;
  for (const candidate of candidates) {
    if (!best || squaredDistance(from, candidate) < squaredDistance(from, best)) best = candidate;
  }
  return best;
}
