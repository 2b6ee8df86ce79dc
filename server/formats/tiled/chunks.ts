import { counted } from "../report.js";
import { eachInSteps, mapInSteps, type Steps } from "../steps.js";
import { formatSchema, readCells, type Size } from "./cells.js";
import type { MapBudget } from "./limits.js";
import { TILED_LIMITS } from "./limits.js";
import type { Point } from "./map.js";
import { withoutFlips } from "./map.js";
import type { Part } from "./part.js";
import { coordinate, count, record } from "./part.js";
import { EncodedCells } from "./tmx-shape.js";
import { ZstdTimer } from "./zstd.js";

/** In tiles, in Tiled's own coordinates. */
export interface Area extends Point, Size {}

/** A rectangle of cells. A layer of a finite map is one chunk. */
export interface Chunk extends Area {
  gids: Uint32Array;
  part: Part;
}

const areaSchema = record({
  x: coordinate.default(0),
  y: coordinate.default(0),
  width: count.optional(),
  height: count.optional(),
});

/** Setting up to unpack a chunk costs about as much as this many cells, however small it is. */
const LEAST_CELLS_CHARGED = 256;

const TOO_SLOW = "The zstd data takes too long to unpack, so it is probably damaged. Save the layers with zlib.";

export const SIZE_RULE = `The limit is ${counted(TILED_LIMITS.side)} tiles a side and ${counted(TILED_LIMITS.tiles)} in all.`;

export function isTooLarge({ width, height }: Size): boolean {
  return Math.max(width, height) > TILED_LIMITS.side || width * height > TILED_LIMITS.tiles;
}

/** Gives a function that reads the cells of a tile layer. `mapSize` is absent for an infinite map. */
export function chunkReader(mapSize: Size | undefined, budget: MapBudget): (layer: Part) => Steps<Chunk[]> {
  const zstdTimer = new ZstdTimer();

  const readArea = (part: Part) => {
    const stated = part.parse(areaSchema);
    if (!stated) return undefined;
    const { x, y, width = mapSize?.width ?? 0, height = mapSize?.height ?? 0 } = stated;
    budget.spend("cells", Math.max(width * height, LEAST_CELLS_CHARGED), () => part.position);
    return { x, y, width, height, part };
  };

  return function* (layer) {
    const format = layer.parse(formatSchema);
    const isChunked = layer.at("chunks").exists;
    if (!format || (!isChunked && !mapSize && isBlank(layer.at("data").value))) return [];
    const areas = yield* mapInSteps(isChunked ? layer.at("chunks").items() : [layer], readArea);
    const unpack = () =>
      eachInSteps(areas, function* (area) {
        const gids = yield* readCells(area.part.at("data"), format, area);
        return gids && { ...area, gids };
      });
    const chunks = yield* format.compression === "zstd" ? zstdTimer.run(areas, unpack) : unpack();
    return chunks ?? layer.error(TOO_SLOW) ?? [];
  };
}

/** An empty layer of an infinite map has no chunks, and so looks like a layer without data. */
function isBlank(data: unknown): boolean {
  if (data instanceof EncodedCells) return data.text.trim() === "";
  return data === undefined || data === "" || (Array.isArray(data) && data.length === 0);
}

/** The smallest area that holds Tiled's (0, 0) and every tile, or nothing if that is too large. */
export function* boundsOf(chunks: readonly Chunk[]): Steps<Area | undefined> {
  let [left, top, right, bottom] = [0, 0, 0, 0];
  let bounds: Area = { x: 0, y: 0, width: 1, height: 1 };
  for (const { x, y, width, gids, part } of chunks) {
    for (let index = 0; index < gids.length; index++) {
      if (withoutFlips(gids[index]!) === 0) continue;
      const column = x + (index % width);
      const row = y + Math.floor(index / width);
      left = Math.min(left, column);
      right = Math.max(right, column);
      top = Math.min(top, row);
      bottom = Math.max(bottom, row);
    }
    bounds = { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
    if (isTooLarge(bounds)) {
      const cause = `The tiles at (${x}, ${y}) stretch the map to ${bounds.width} × ${bounds.height}.`;
      return part.error(`${cause} ${SIZE_RULE} Erase stray tiles, or move the map closer to (0, 0).`);
    }
    yield;
  }
  return bounds;
}

export const isSameArea = (a: Area, b: Area) =>
  a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;

/** One grid of gids for `area`. Cells outside it are dropped. */
export function assemble(chunks: readonly Chunk[], area: Area): Uint32Array {
  if (chunks.length === 1 && isSameArea(chunks[0]!, area)) return chunks[0]!.gids;
  const grid = new Uint32Array(area.width * area.height);
  for (const { x, y, width, height, gids } of chunks) {
    const left = Math.max(x, area.x);
    const length = Math.min(x + width, area.x + area.width) - left;
    if (length <= 0) continue;
    for (let row = Math.max(y, area.y); row < Math.min(y + height, area.y + area.height); row++) {
      const from = (row - y) * width + left - x;
      grid.set(gids.subarray(from, from + length), (row - area.y) * area.width + left - area.x);
    }
  }
  return grid;
}
