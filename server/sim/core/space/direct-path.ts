import { type Box, contains, type Spot } from "./geometry.js";
import type { Terrain } from "./terrain.js";

const MAX_DEAD_ENDS = 12;
export const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
] as const;

// Scratch space. Every wander comes through here, and most of its cost would be garbage.
const trail: number[] = [];
const deadEnds = new Int32Array(MAX_DEAD_ENDS);
let deadEndCount = 0;

/** A map, and a number for each of its tiles that says what is there. */
export interface Ground {
  readonly terrain: Terrain;
  readonly cells: ArrayLike<number>;
  /** In place of `cells`, for a body that is not plain. */
  readonly under?: (tile: number) => number;
}

export const whatIsAt = (ground: Ground, tile: number) => (ground.under ? ground.under(tile) : ground.cells[tile]!);

function isFree(ground: Ground, tile: number, goal: number, avoid: number): boolean {
  if (whatIsAt(ground, tile) & avoid) return tile === goal;
  for (let index = 0; index < deadEndCount; index++) if (deadEnds[index] === tile) return false;
  return true;
}

/**
 * A path on which every step brings the goal closer, and so a shortest one, or nothing if none is easy to find.
 * It leaves out `from`, and crosses no tile that has anything of `avoid`, though `to` itself may.
 */
export function directPath(ground: Ground, from: Spot, to: Spot, avoid: number): number[] | undefined {
  const { width, blocked, diagonals } = ground.terrain;
  const stepX = to.x < from.x ? -1 : 1;
  const stepY = to.y < from.y ? -width : width;
  const goal = to.tile;
  let steps = 0;
  let across = Math.abs(to.x - from.x);
  let down = Math.abs(to.y - from.y);
  deadEndCount = 0;

  for (let tile = from.tile; tile !== goal; ) {
    const canSlant = diagonals && across > 0 && down > 0 && !blocked[tile + stepX] && !blocked[tile + stepY];
    if (canSlant && isFree(ground, tile + stepX + stepY, goal, avoid)) {
      tile += stepX + stepY;
      across--;
      down--;
    } else if (across > (diagonals ? down : 0) && isFree(ground, tile + stepX, goal, avoid)) {
      tile += stepX;
      across--;
    } else if (down > (diagonals ? across : 0) && isFree(ground, tile + stepY, goal, avoid)) {
      tile += stepY;
      down--;
    } else {
      if (steps === 0 || deadEndCount === MAX_DEAD_ENDS) return undefined;
      deadEnds[deadEndCount++] = tile;
      tile = --steps > 0 ? trail[steps - 1]! : from.tile;
      across = Math.abs(to.x - (tile % width));
      down = Math.abs(to.y - ((tile / width) | 0));
      continue;
    }
    trail[steps++] = tile;
  }
  return trail.slice(0, steps);
}

/** A direct path after one step in another direction, which gets round most small obstacles. */
export function sidestepPath(ground: Ground, bounds: Box, from: Spot, to: Spot, avoid: number): number[] | undefined {
  for (const [dx, dy] of SIDES) {
    const isAway = Math.sign(to.x - from.x) * dx + Math.sign(to.y - from.y) * dy <= 0;
    const side = ground.terrain.spotAt(from.x + dx, from.y + dy);
    if (!isAway || !contains(bounds, side.x, side.y) || whatIsAt(ground, side.tile) & avoid) continue;
    const rest = directPath(ground, side, to, avoid);
    if (rest && !rest.includes(from.tile)) return [side.tile].concat(rest);
  }
  return undefined;
}
