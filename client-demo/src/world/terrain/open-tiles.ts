import type { Scenery } from "../../protocol.js";
import { eachCell, holds, nearest, type Point } from "../geometry.js";

export const isOpen = ({ width, height, blocked }: Scenery, tile: Point) =>
  holds({ x: 0, y: 0, width, height }, tile) && blocked[tile.y * width + tile.x] === "0";

/** With none within `tiles`, the tile that was asked for. */
export function openTileNear(scenery: Scenery, wanted: Point, tiles: number): Point {
  const own = { x: Math.round(wanted.x), y: Math.round(wanted.y) };
  const open: { tile: Point }[] = [];
  eachCell({ x: own.x - tiles, y: own.y - tiles, width: 2 * tiles + 1, height: 2 * tiles + 1 }, (x, y) => {
    if (isOpen(scenery, { x, y })) open.push({ tile: { x, y } });
  });
  return nearest(open, wanted)?.tile ?? own;
}
