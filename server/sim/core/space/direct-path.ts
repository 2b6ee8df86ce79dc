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

/** Writes a direct path into `trail`, after its first `kept` steps, and gives the new length, or -1 if it finds none. */
function trace(ground: Ground, start: number, to: Spot, avoid: number, diagonals: boolean, kept = 0): number {
  const { width, blocked } = ground.terrain;
  const startY = (start / width) | 0;
  const startX = start - startY * width;
  const stepX = to.x < startX ? -1 : 1;
  const stepY = to.y < startY ? -width : width;
  const goal = to.tile;
  let steps = kept;
  let across = Math.abs(to.x - startX);
  let down = Math.abs(to.y - startY);
  deadEndCount = 0;

  for (let tile = start; tile !== goal; ) {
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
      if (steps === kept || deadEndCount === MAX_DEAD_ENDS) return -1;
      deadEnds[deadEndCount++] = tile;
      tile = --steps > kept ? trail[steps - 1]! : start;
      across = Math.abs(to.x - (tile % width));
      down = Math.abs(to.y - ((tile / width) | 0));
      continue;
    }
    trail[steps++] = tile;
  }
  return steps;
}

/**
 * A path on which every step brings the goal closer, and so a shortest one, or nothing if none is easy to find.
 * It leaves out `from`, and crosses no tile that has anything of `avoid`, though `to` itself may.
 */
export function directPath(ground: Ground, from: Spot, to: Spot, avoid: number): number[] | undefined {
  const steps = trace(ground, from.tile, to, avoid, ground.terrain.diagonals);
  return steps < 0 ? undefined : trail.slice(0, steps);
}

/** Whether straight steps can go directly from one spot to the other. */
export const isDirect = (ground: Ground, from: Spot, to: Spot, avoid: number) =>
  trace(ground, from.tile, to, avoid, false) >= 0;

/** As `trace`, by straight steps, after one in another direction. */
function traceAside(ground: Ground, bounds: Box, from: Spot, to: Spot, avoid: number): number {
  for (let side = 0; side < SIDES.length; side++) {
    const dx = SIDES[side]![0];
    const dy = SIDES[side]![1];
    const tile = from.tile + dy * ground.terrain.width + dx;
    const isAway = (to.x - from.x) * dx + (to.y - from.y) * dy <= 0;
    if (!isAway || !contains(bounds, from.x + dx, from.y + dy) || whatIsAt(ground, tile) & avoid) continue;
    trail[0] = tile;
    const steps = trace(ground, tile, to, avoid, false, 1);
    if (steps > 0 && trail[1] !== from.tile) return steps;
  }
  return -1;
}

/**
 * A path for when `directPath` finds none: of straight steps, with at most one aside, at either end.
 * That gets round most small obstacles.
 */
export function sidestepPath(ground: Ground, bounds: Box, from: Spot, to: Spot, avoid: number): number[] | undefined {
  let steps = ground.terrain.diagonals ? trace(ground, from.tile, to, avoid, false) : -1;
  if (steps < 0) steps = traceAside(ground, bounds, from, to, avoid);
  if (steps >= 0) return trail.slice(0, steps);
  steps = traceAside(ground, bounds, to, from, avoid);
  if (steps < 0) return undefined;
  const path = trail.slice(0, steps);
  for (let step = 0; step < steps - 1; step++) path[step] = trail[steps - 2 - step]!;
  path[steps - 1] = to.tile;
  return path;
}
