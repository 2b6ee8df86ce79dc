import type { Spot } from "./geometry.js";
import type { Terrain } from "./terrain.js";

export const CHUNK = 16;
// Whole numbers that are very nearly as 1 is to √2.
export const STRAIGHT = 12;
const DIAGONAL = 17;

/** A chunk's cells have a rim of walls, so that a flood needs no test for the edge. */
const ROW = CHUNK + 2;
const WALLED = -1;
const UNREACHED = 0x7fff;
const SIDES = [-ROW, 1, ROW, -1];

// Scratch space: the latest flood, which nothing may rely on across a yield.
const costs = new Int16Array(ROW * ROW);
const frontier: number[] = [];

/** What the walk between two spots would cost if there were no walls. */
export function clearCost({ diagonals }: Terrain, from: Spot, to: Spot): number {
  const across = Math.abs(from.x - to.x);
  const down = Math.abs(from.y - to.y);
  return (across + down) * STRAIGHT - (diagonals ? Math.min(across, down) * (2 * STRAIGHT - DIAGONAL) : 0);
}

/** One square of the map, and the shortest walks that stay inside it. */
export class Chunk {
  private readonly cells = new Int16Array(ROW * ROW).fill(WALLED);

  constructor(
    private readonly terrain: Terrain,
    readonly left: number,
    readonly top: number,
  ) {
    const { width, height, blocked } = terrain;
    const across = Math.min(CHUNK, width - left);
    const down = Math.min(CHUNK, height - top);
    for (let y = 0; y < down; y++) {
      for (let x = 0; x < across; x++) {
        if (!blocked[(top + y) * width + left + x]) this.cells[(y + 1) * ROW + x + 1] = UNREACHED;
      }
    }
  }

  holds({ x, y }: Spot): boolean {
    return x >= this.left && x < this.left + CHUNK && y >= this.top && y < this.top + CHUNK;
  }

  /** Measures the walk from `start` to every tile, for `costTo`. Any chunk's next flood replaces it. */
  flood(start: Spot): void {
    costs.set(this.cells);
    spreadFrom(this.cellOf(start), this.terrain.diagonals);
  }

  /** It is -1 if the walk would have to leave the chunk. */
  costTo(goal: Spot): number {
    const cost = costs[this.cellOf(goal)]!;
    return cost === UNREACHED ? -1 : cost;
  }

  /** The walk that a flood measures, leaving out `from`. */
  walk(from: Spot, to: Spot): number[] {
    this.flood(to);
    const { width, diagonals } = this.terrain;
    const path: number[] = [];
    for (let cell = this.cellOf(from); costs[cell]! > 0; ) {
      cell = downhillFrom(cell, diagonals);
      path.push((this.top + ((cell / ROW) | 0) - 1) * width + this.left + (cell % ROW) - 1);
    }
    return path;
  }

  private cellOf({ x, y }: Spot): number {
    return (y - this.top + 1) * ROW + x - this.left + 1;
  }
}

/** A cell is queued again if a cheaper way to it turns up, which is too rare to be worth a heap. */
function spreadFrom(start: number, diagonals: boolean): void {
  let end = offer(start, 0, 0);
  for (let next = 0; next < end; next++) {
    const cell = frontier[next]!;
    const cost = costs[cell]!;
    end = offer(cell - ROW, cost + STRAIGHT, end);
    end = offer(cell + 1, cost + STRAIGHT, end);
    end = offer(cell + ROW, cost + STRAIGHT, end);
    end = offer(cell - 1, cost + STRAIGHT, end);
    if (!diagonals) continue;
    const west = costs[cell - 1] !== WALLED;
    const east = costs[cell + 1] !== WALLED;
    for (let side = cell - ROW; side <= cell + ROW; side += 2 * ROW) {
      if (costs[side] === WALLED) continue;
      if (west) end = offer(side - 1, cost + DIAGONAL, end);
      if (east) end = offer(side + 1, cost + DIAGONAL, end);
    }
  }
}

/** Gives the new end of the frontier. */
function offer(cell: number, cost: number, end: number): number {
  if (cost >= costs[cell]!) return end;
  costs[cell] = cost;
  frontier[end] = cell;
  return end + 1;
}

function downhillFrom(cell: number, diagonals: boolean): number {
  const cost = costs[cell]!;
  for (let turn = 0; turn < 4; turn++) {
    const side = cell + SIDES[turn]!;
    const right = SIDES[(turn + 1) & 3]!;
    if (costs[side] === WALLED) continue;
    if (costs[side] === cost - STRAIGHT) return side;
    if (diagonals && costs[cell + right] !== WALLED && costs[side + right] === cost - DIAGONAL) return side + right;
  }
  throw new Error("no walk inside the chunk joins the two tiles");
}
