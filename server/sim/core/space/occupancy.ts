import type { Spot } from "./geometry.js";
import type { Shape } from "./shape.js";
import type { Terrain } from "./terrain.js";

// What is on a tile, as the bits of one number. A mask of these says what a path or a step must avoid.
export const WALL = 1;
export const DOOR = 2;
/** On the path of a wander that clients have already been told of. */
export const CLAIMED = 4;
// Creatures are counted, not flagged: players share tiles, and so do two walkers in the instant that they swap.
export const ONE_NPC = 8;
export const ONE_PLAYER = 32;
export const NPCS = ONE_NPC * 3;
export const PLAYERS = 0xffff & ~(ONE_PLAYER - 1);
export const ANYTHING = 0xffff;

export const MAX_PLAYERS_PER_ZONE = 2000;

export class Occupancy {
  constructor(
    protected readonly terrain: Terrain,
    readonly cells: Uint16Array = new Uint16Array(terrain.blocked),
  ) {}

  /** Adds to the count on every tile of a body. */
  add(body: Spot, amount: number): void {
    const { tile, size = 1 } = body;
    const { cells } = this;
    if (size === 1) cells[tile]! += amount;
    else for (const under of this.terrain.spotsUnder(body)) cells[under.tile]! += amount;
  }

  has(tile: number, mask: number): boolean {
    return (this.cells[tile]! & mask) !== 0;
  }

  /** The closest tile by foot that has nothing of `mask`, which may be `from` itself. */
  nearestFree(from: number, mask: number): number | undefined {
    return this.has(from, mask) ? this.freeTiles(from, mask).next().value : from;
  }

  /** All such tiles, closest first. */
  *freeTiles(from: number, mask: number): Generator<number, undefined> {
    const reached = new Set([from]);
    for (const tile of reached) {
      if (!this.has(tile, mask)) yield tile;
      this.terrain.forEachNeighbour(tile, (neighbour) => reached.add(neighbour));
    }
  }
}

/** The same cells as a big, flying or phasing body finds them. A tile has whatever the body would meet there. */
export class BodyOccupancy extends Occupancy {
  private readonly walls: Uint8Array;

  /** `body` does not meet itself, nor anyone whom a game has put inside it. */
  constructor(
    map: Terrain,
    cells: Uint16Array,
    private readonly body: Shape & Partial<Spot & { present: boolean }>,
  ) {
    // Room is looked for wherever one tile of it could go, since it may not fit where the search starts.
    super(map.passableBy(body), cells);
    this.walls = map.for(body).blocked;
  }

  readonly under = (tile: number): number => {
    if (this.walls[tile]) return WALL;
    const { width } = this.terrain;
    const { size, present, x = 0, y = 0 } = this.body;
    const [left, top] = [tile % width, (tile / width) | 0];
    let found = 0;
    for (let row = top; row < top + size; row++) {
      for (let column = left; column < left + size; column++) {
        const isOwn = present && column >= x && column < x + size && row >= y && row < y + size;
        found |= this.cells[row * width + column]! & (isOwn ? DOOR | CLAIMED : ~WALL);
      }
    }
    return found;
  };

  override has(tile: number, mask: number): boolean {
    return (this.under(tile) & mask) !== 0;
  }
}
