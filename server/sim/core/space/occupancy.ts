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
  readonly cells: Uint16Array;

  constructor(private readonly terrain: Terrain) {
    this.cells = new Uint16Array(terrain.blocked);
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
