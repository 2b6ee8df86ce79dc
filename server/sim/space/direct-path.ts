import type { Spot } from "./geometry.js";
import type { Terrain } from "./terrain.js";

const MAX_DEAD_ENDS = 12;

/** A map, and a number for each of its tiles that says what is there. */
export interface Ground {
  readonly terrain: Terrain;
  readonly cells: ArrayLike<number>;
}

/**
 * A path on which every step brings the goal closer, and so a shortest one, or nothing if none is easy to find.
 * It leaves out `from`, and crosses no tile that has anything of `avoid`, though `to` itself may.
 */
export function directPath({ terrain, cells }: Ground, from: Spot, to: Spot, avoid: number): number[] | undefined {
  const { width, blocked, diagonals } = terrain;
  const stepX = to.x < from.x ? -1 : 1;
  const stepY = to.y < from.y ? -width : width;
  const path: number[] = [];
  const deadEnds: number[] = [];
  const isFree = (tile: number) => tile === to.tile || ((cells[tile]! & avoid) === 0 && !deadEnds.includes(tile));

  for (let tile = from.tile; tile !== to.tile; ) {
    const x = tile % width;
    const across = Math.abs(to.x - x);
    const down = Math.abs(to.y - (tile - x) / width);
    const canSlant = diagonals && across > 0 && down > 0 && !blocked[tile + stepX] && !blocked[tile + stepY];
    if (canSlant && isFree(tile + stepX + stepY)) tile += stepX + stepY;
    else if (across > (diagonals ? down : 0) && isFree(tile + stepX)) tile += stepX;
    else if (down > (diagonals ? across : 0) && isFree(tile + stepY)) tile += stepY;
    else {
      if (path.length === 0 || deadEnds.push(path.pop()!) > MAX_DEAD_ENDS) return undefined;
      tile = path.at(-1) ?? from.tile;
      continue;
    }
    path.push(tile);
  }
  return path;
}
