import { TILED_LIMITS } from "../formats/tiled/limits.js";
import { UserError } from "../formats/user-error.js";

export type Cell = string | number | boolean;
/** Rows from the top, so a tile is `grid[y][x]`. */
export type Grid = readonly (string | ArrayLike<Cell>)[];

const isWall = (cell: Cell) => (typeof cell === "string" ? cell === "#" : Boolean(cell));

/** A Tiled map with the same blocked tiles, as JSON. */
export function mapOfGrid(grid: Grid, isBlocked: (cell: Cell, x: number, y: number) => boolean = isWall): string {
  const rows = Array.isArray(grid) ? grid.map((row) => Array.from<Cell>(row ?? [])) : [];
  const [width, height] = [rows[0]?.length ?? 0, rows.length];
  if (width === 0) throw new UserError('grid: must be a list of rows, such as ["#####", "#...#"] or [[1, 1], [1, 0]].');
  const uneven = rows.findIndex((row) => row.length !== width);
  if (uneven >= 0)
    throw new UserError(
      `grid[${uneven}]: has ${rows[uneven]!.length} tiles, and the first row ${width}. Make them equal.`,
    );
  const { side, tiles } = TILED_LIMITS;
  if (Math.max(width, height) > side || width * height > tiles)
    throw new UserError(`grid: may have ${side} tiles a side, and ${tiles} in all. Split it into zones.`);
  const data = rows.flatMap((row, y) => row.map((cell, x) => (isBlocked(cell, x, y) ? 1 : 0)));
  const tile = { tilewidth: 32, tileheight: 32 };
  return JSON.stringify({
    ...{ type: "map", orientation: "orthogonal", width, height, ...tile },
    tilesets: [{ firstgid: 1, name: "walls", tilecount: 1, ...tile }],
    layers: [{ type: "tilelayer", name: "collisions", width, height, data }],
  });
}
