import type { MapObject, Point, Shape, TiledMap } from "./map.js";
import { between, type Crossings, capsuleCrossings, ellipseCrossings, polygonCrossings } from "./outlines.js";

/** In tiles. It outweighs rounding errors, so that an outline through a centre always falls the same way. */
const HAIR = 1e-9;

/** Crossing an edge on one row takes about as long as filling this many tiles. */
const WORK_PER_CROSSING = 32;

/** A tile object on an isometric map stands upright on screen, so it touches the grid only at its foot. */
const isUpright = (map: TiledMap, { kind }: Shape) => kind === "tile" && map.orientation === "isometric";

function hasInside(map: TiledMap, shape: Shape): boolean {
  return shape.kind !== "point" && shape.kind !== "polyline" && shape.kind !== "text" && !isUpright(map, shape);
}

/** A shape's corners in tiles from the top left of the map. */
function placeCorners(map: TiledMap, shape: Shape): Point[] {
  const tileWidth = map.orientation === "isometric" ? map.tileHeight : map.tileWidth;
  const angle = ((shape.rotation % 360) * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const corners = isUpright(map, shape) || shape.corners.length === 0 ? [{ x: 0, y: 0 }] : shape.corners;
  return corners.map(({ x, y }) => ({
    x: (shape.x + x * cos - y * sin) / tileWidth - map.origin.x,
    y: (shape.y + x * sin + y * cos) / map.tileHeight - map.origin.y,
  }));
}

function extentOf(corners: readonly Point[]): { least: Point; most: Point } {
  const least = { x: Number.POSITIVE_INFINITY, y: Number.POSITIVE_INFINITY };
  const most = { x: Number.NEGATIVE_INFINITY, y: Number.NEGATIVE_INFINITY };
  for (const { x, y } of corners) {
    least.x = Math.min(least.x, x);
    least.y = Math.min(least.y, y);
    most.x = Math.max(most.x, x);
    most.y = Math.max(most.y, y);
  }
  return { least, most };
}

/** The first of `tiles` rows or columns whose centre is at or past `edge`. */
const firstPast = (edge: number, tiles: number) => Math.min(tiles, Math.max(0, Math.ceil(edge - 0.5 - HAIR)));

function crossingsOf({ kind, corners: box }: Shape, corners: readonly Point[]): Crossings {
  if (kind === "ellipse") return ellipseCrossings(corners);
  if (kind !== "capsule") return polygonCrossings(corners);
  return capsuleCrossings(corners, Math.abs(box[2]!.x / box[2]!.y) || 1);
}

/** Calls `visit` with each run of tiles, as indexes into the map, whose centres lie inside a shape. */
export function forEachRun(map: TiledMap, shape: Shape, visit: (start: number, end: number) => void): void {
  if (!hasInside(map, shape)) return;
  const corners = placeCorners(map, shape);
  const { least, most } = extentOf(corners);
  const crossingsAt = crossingsOf(shape, corners);
  for (let row = firstPast(least.y, map.height); row < firstPast(most.y, map.height); row++) {
    // Far less down than right, so that on a slanting edge it is left and right that decide.
    const crossings = crossingsAt(row + 0.5 + HAIR / 1000);
    for (let index = 0; index < crossings.length; index += 2) {
      const start = firstPast(crossings[index]!, map.width);
      const end = firstPast(crossings[index + 1]!, map.width);
      if (start < end) visit(row * map.width + start, row * map.width + end);
    }
  }
}

/** An upper bound on what `coveredTiles` costs for a shape, in tiles. */
export function workOf(map: TiledMap, shape: Shape): number {
  const { least, most } = extentOf(placeCorners(map, shape));
  const rows = hasInside(map, shape) ? firstPast(most.y, map.height) - firstPast(least.y, map.height) : 0;
  const columns = firstPast(most.x, map.width) - firstPast(least.x, map.width);
  return rows * columns + (rows + 1) * shape.corners.length * WORK_PER_CROSSING;
}

/**
 * The tiles, as `y * width + x`, whose centres lie inside an object. A point, or a shape that covers no centre,
 * gives the one tile that its middle lies in. An object off the map gives none.
 */
export function coveredTiles(map: TiledMap, { shape }: MapObject): number[] {
  const tiles: number[] = [];
  forEachRun(map, shape, (start, end) => {
    for (let tile = start; tile < end; tile++) tiles.push(tile);
  });
  if (tiles.length > 0) return tiles;
  const { least, most } = extentOf(placeCorners(map, shape));
  const middle = between(least, most);
  const [x, y] = [Math.floor(middle.x + HAIR), Math.floor(middle.y + HAIR)];
  return x >= 0 && x < map.width && y >= 0 && y < map.height ? [y * map.width + x] : [];
}
