import { Forecast, lengthOf } from "./forecast.js";
import { boxAround, type Spot } from "./geometry.js";
import type { Mover } from "./mover.js";
import { CLAIMED, NPCS } from "./occupancy.js";
import type { Walks } from "./walks.js";

/** Wanders are not yet chosen for much later than this many steps. */
const FORESEEN_STEPS = 24;
/** In meetings. It only keeps a path from zigzagging for nothing. */
const TURN_COST = 1 / 64;
const EPSILON = 1e-6;
/** The straight ones come first. */
const DX = [1, -1, 0, 0, 1, 1, -1, -1];
const DY = [0, 0, 1, -1, 1, -1, 1, -1];

interface Step extends Spot {
  /** In tiles, from the start to the end of this step. */
  length: number;
  cost: number;
  direction: number;
  before?: Step;
}

/**
 * Of the paths that are no longer than `route`, one on which a walker of one tile meets the fewest NPCs. Each meeting
 * would change a walk that clients have been told of.
 */
export function avoidMeetings<M extends Mover>(walks: Walks<M>, mover: M, route: number[]): number[] {
  const { kernel, npcs, occupancy } = walks.space;
  const { terrain } = walks.space.of(mover);
  const { width, diagonals } = terrain;
  const steps = Math.min(route.length, FORESEEN_STEPS);
  if (steps < 2 || !route.some((tile, index) => index < steps && occupancy.has(tile, NPCS | CLAIMED))) return route;

  const goal = terrain.spot(route[steps - 1]!);
  const distanceLeft = (x: number, y: number) => {
    const across = Math.abs(goal.x - x);
    const down = Math.abs(goal.y - y);
    return across + down - (diagonals ? (2 - Math.SQRT2) * Math.min(across, down) : 0);
  };
  const lengths = [0];
  for (let index = 0; index < steps; index++)
    lengths.push(lengths[index]! + lengthOf(route[index - 1] ?? mover.tile, route[index]!, width));
  const longest = lengths[steps]!;
  // To go one tile outside the box of its ends makes a path longer by at least this much.
  const costOfStraying = diagonals ? 2 * (Math.SQRT2 - 1) : 2;
  const stray = Math.floor((longest - distanceLeft(mover.x, mover.y)) / costOfStraying + EPSILON);
  const forecast = new Forecast(
    occupancy.cells,
    npcs.within(boxAround(mover, goal, stray + walks.widestReservedWalk)),
    width,
  );
  const start = Math.max(kernel.now, mover.readyAt);
  const stepMs = 1000 / mover.speed;
  const meetingsAt = (tile: number, before: number, after: number) =>
    Number(forecast.meetingAt(tile, start + before * stepMs, start + after * stepMs) !== undefined);

  let meetings = 0;
  for (let index = 0; index < steps; index++)
    meetings += meetingsAt(route[index]!, lengths[index]!, lengths[index + 1]!);
  if (meetings === 0) return route;

  // Breadth first, through the tiles from which the goal can still be reached in time.
  const { x, y, tile } = mover;
  const reached = new Map<number, Step>([[tile, { x, y, tile, length: 0, cost: 0, direction: -1 }]]);
  for (const before of reached.values()) {
    for (let direction = 0; direction < (diagonals ? 8 : 4); direction++) {
      const x = before.x + DX[direction]!;
      const y = before.y + DY[direction]!;
      const length = before.length + (direction < 4 ? 1 : Math.SQRT2);
      if (length + distanceLeft(x, y) > longest + EPSILON || !terrain.canStep(before, x - before.x, y - before.y))
        continue;
      const tile = y * width + x;
      const known = reached.get(tile);
      if (known && known.length < length - EPSILON) continue;
      const cost =
        before.cost + meetingsAt(tile, before.length, length) + (direction === before.direction ? 0 : TURN_COST);
      if (known && known.length < length + EPSILON && known.cost <= cost) continue;
      reached.set(tile, { x, y, tile, length, cost, direction, before });
    }
  }
  const end = reached.get(goal.tile);
  if (!end || end.cost >= meetings) return route;
  const path: number[] = [];
  for (let step = end; step.before; step = step.before) path.push(step.tile);
  return path.reverse().concat(route.slice(steps));
}
