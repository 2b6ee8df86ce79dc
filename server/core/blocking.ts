import { type Outcome, refuse } from "../sim/core/events.js";
import { overlap } from "../sim/core/space/geometry.js";
import { badOptions } from "./bad-options.js";
import type { Runtime } from "./runtime.js";
import type { Point } from "./types.js";
import { isPoint } from "./units.js";

/** The tile at a position. With `width` or `height`, that is the top left of as many tiles as they take. */
export interface Tiles extends Point {
  width?: number;
  height?: number;
}

/** The zone's walls. */
export interface Blocking {
  /** Whether a position is on the map, and on no wall. */
  isOpen(position: Point): boolean;
  /**
   * Blocks or opens tiles of this zone, at once. Whoever stands on a new wall is moved off it.
   * What is `seeThrough` stops neither sight nor fliers. Without that option, only the map's own water is.
   */
  setBlocked(tiles: Tiles, blocked: boolean, options?: { seeThrough?: boolean }): Outcome;
}

/** Keeps floating point from putting the edge of a tile in the one before. */
const HAIR = 1e-9;

const bad = (message: string) => refuse("bad-arguments", message);

export function blocking<Client>(runtime: Runtime<Client>): Blocking {
  const { zone, units } = runtime;
  const tileAt = (position: Point) => {
    const { x, y } = units.toTiles(position);
    return [Math.round(x + HAIR), Math.round(y + HAIR)] as const;
  };
  const tilesIn = (length: number) => Math.max(1, Math.ceil(units.lengthToTiles(length) - HAIR));
  return {
    isOpen: (position) => isPoint(position) && zone.space.terrain.isOpen(...tileAt(position)),
    setBlocked(tiles, blocked, options) {
      if (!isPoint(tiles)) return bad("Tiles are { x, y }, or { x, y, width, height }, and all are numbers.");
      const { width = units.tileSide, height = units.tileSide } = tiles;
      if (![width, height].every((length) => Number.isFinite(length) && length > 0))
        return bad("A width or a height is a number above 0.");
      if (typeof blocked !== "boolean") return bad("Give true to block the tiles, or false to open them.");
      const mistake = badOptions(options, ["seeThrough"]);
      if (mistake) return mistake;
      const seeThrough = options?.seeThrough;
      if (seeThrough !== undefined && typeof seeThrough !== "boolean") return bad('"seeThrough" is true or false.');
      const [left, top] = tileAt(tiles);
      const whole = { left, top, right: left + tilesIn(width) - 1, bottom: top + tilesIn(height) - 1 };
      return runtime.change("setBlocked", () => {
        runtime.wake();
        const box = overlap(whole, zone.space.terrain.bounds);
        const isOnMap = box.left <= box.right && box.top <= box.bottom;
        return isOnMap ? zone.walls.set(box, blocked, seeThrough) : bad("Those tiles are not on the map.");
      });
    },
  };
}
