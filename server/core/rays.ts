import type { Terrain } from "../sim/core/space/terrain.js";
import { gapTo, type Square } from "../sim/features/combat/reach.js";
import type { Point } from "./types.js";

/** A segment, in tiles. `direction` is 1 long, unless the segment has no length. */
export interface Ray {
  from: Point;
  direction: Point;
  length: number;
}

export function rayBetween(from: Point, to: Point): Ray {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  return { from, length, direction: { x: (to.x - from.x) / (length || 1), y: (to.y - from.y) / (length || 1) } };
}

export const pointOn = ({ from, direction }: Ray, distance: number): Point => ({
  x: from.x + direction.x * distance,
  y: from.y + direction.y * distance,
});

/** How far along it a ray enters and leaves a rectangle, which is given by its middle and half its sides. */
function clip({ from, direction, length }: Ray, middle: Point, half: Point): [number, number] | undefined {
  let [enters, leaves] = [0, length];
  for (const axis of ["x", "y"] as const) {
    const [offset, slope] = [middle[axis] - from[axis], direction[axis]];
    if (slope === 0) {
      if (Math.abs(offset) > half[axis]) return undefined;
      continue;
    }
    const [one, other] = [(offset - half[axis]) / slope, (offset + half[axis]) / slope];
    enters = Math.max(enters, Math.min(one, other));
    leaves = Math.min(leaves, Math.max(one, other));
  }
  return enters <= leaves ? [enters, leaves] : undefined;
}

export const clipToMap = (ray: Ray, { width, height }: Terrain, margin = 0) =>
  clip(ray, { x: (width - 1) / 2, y: (height - 1) / 2 }, { x: width / 2 + margin, y: height / 2 + margin });

function entryToCircle({ from, direction, length }: Ray, centre: Point, radius: number): number {
  const [dx, dy] = [centre.x - from.x, centre.y - from.y];
  const aside = dx * direction.y - dy * direction.x;
  const entry = dx * direction.x + dy * direction.y - Math.sqrt(radius ** 2 - aside ** 2);
  return length > 0 && entry >= 0 && entry <= length ? entry : Number.POSITIVE_INFINITY;
}

/** How far a circle goes along a ray before it touches a square. It is infinite if it never does. */
export function entryTo(ray: Ray, square: Square, radius: number): number {
  const { x, y, half } = square;
  const wide = half + radius;
  if (!clip(ray, square, { x: wide, y: wide })) return Number.POSITIVE_INFINITY;
  if (gapTo(square, ray.from) <= radius) return 0;
  // The places from which it touches are a square with round corners: two rectangles and four circles.
  const sides = [clip(ray, square, { x: wide, y: half }), clip(ray, square, { x: half, y: wide })];
  const corners = [-half, half].flatMap((dx) => [-half, half].map((dy) => ({ x: x + dx, y: y + dy })));
  return Math.min(
    ...sides.map((span) => span?.[0] ?? Number.POSITIVE_INFINITY),
    ...corners.map((corner) => entryToCircle(ray, corner, radius)),
  );
}

/** How far a ray goes before a tile that nobody can see through, or else its length. */
export function distanceToWall(ray: Ray, terrain: Terrain): number {
  const { width, height } = terrain;
  const { from, direction } = ray;
  const span = clipToMap(ray, terrain);
  if (!span) return ray.length;
  const isOnMap = (x: number, y: number) => x >= 0 && y >= 0 && x < width && y < height;
  const isWall = (x: number, y: number) => isOnMap(x, y) && terrain.kindAt(y * width + x) === "wall";
  const [stepX, stepY] = [Math.sign(direction.x), Math.sign(direction.y)];
  // From an edge between two tiles, it is in the one that it is heading for.
  const tileOf = (value: number, step: number, size: number) =>
    Math.max(0, Math.min(size - 1, step < 0 ? Math.ceil(value - 0.5) : Math.round(value)));
  const start = pointOn(ray, span[0]);
  let [x, y, distance] = [tileOf(start.x, stepX, width), tileOf(start.y, stepY, height), span[0]];
  while (distance <= span[1] && isOnMap(x, y)) {
    if (isWall(x, y)) return distance;
    const acrossAt = stepX ? (x + stepX / 2 - from.x) / direction.x : Number.POSITIVE_INFINITY;
    const downAt = stepY ? (y + stepY / 2 - from.y) / direction.y : Number.POSITIVE_INFINITY;
    distance = Math.min(acrossAt, downAt);
    // As with sight, a corner stops it only if walls meet there from both sides.
    if (acrossAt === downAt && isWall(x + stepX, y) && isWall(x, y + stepY)) return Math.min(distance, ray.length);
    if (acrossAt === distance) x += stepX;
    if (downAt === distance) y += stepY;
  }
  return ray.length;
}
