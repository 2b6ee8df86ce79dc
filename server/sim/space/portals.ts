import { type Box, contains, overlap } from "./geometry.js";
import type { Terrain } from "./terrain.js";

const CHUNK = 16;
/** An opening wider than this has a portal at each end instead of one in the middle. */
const NARROW = 5;

export interface Link {
  tile: number;
  steps: number;
}

/** The map as square chunks, joined by portal tiles where their borders are open. Worked out as routes need it. */
export class Portals {
  /** By chunk: pairs of a portal and the tile that faces it in the next chunk. */
  private readonly crossings = new Map<number, [inside: number, outside: number][]>();
  private readonly links = new Map<number, Link[]>();
  private readonly flood = new Int16Array(CHUNK * CHUNK);

  constructor(private readonly terrain: Terrain) {}

  chunkOf(tile: number): Box {
    const { x, y } = this.terrain.spot(tile);
    const left = x - (x % CHUNK);
    const top = y - (y % CHUNK);
    return overlap({ left, top, right: left + CHUNK - 1, bottom: top + CHUNK - 1 }, this.terrain.bounds);
  }

  /** The portals that can be walked to from a portal: those of its chunk, and any that face it. */
  linksFromPortal(portal: number): Link[] {
    let links = this.links.get(portal);
    if (!links) {
      links = this.linksFrom(portal);
      this.links.set(portal, links);
    }
    return links;
  }

  linksFrom(tile: number): Link[] {
    const chunk = this.chunkOf(tile);
    const stepsTo = this.measure(chunk, tile);
    return this.crossingsOf(chunk).flatMap(([inside, outside]) => {
      const steps = stepsTo(inside);
      if (steps < 0) return [];
      return steps === 0 ? [{ tile: outside, steps: 1 }] : [{ tile: inside, steps }];
    });
  }

  /** How many steps it is from `start` to each tile without leaving the chunk, or -1. Valid until the next call. */
  measure(chunk: Box, start: number): (tile: number) => number {
    const { terrain, flood } = this;
    const indexOf = (tile: number) => {
      const x = tile % terrain.width;
      const y = (tile - x) / terrain.width;
      return contains(chunk, x, y) ? (y - chunk.top) * CHUNK + x - chunk.left : -1;
    };
    flood.fill(-1);
    flood[indexOf(start)] = 0;
    const queue = [start];
    let steps = 0;
    const visit = (neighbour: number) => {
      const index = indexOf(neighbour);
      if (index < 0 || flood[index]! >= 0) return;
      flood[index] = steps;
      queue.push(neighbour);
    };
    for (const tile of queue) {
      steps = flood[indexOf(tile)]! + 1;
      terrain.forEachNeighbour(tile, visit);
    }
    return (tile) => flood[indexOf(tile)] ?? -1;
  }

  private crossingsOf({ left, top, right, bottom }: Box): [number, number][] {
    const { width, bounds } = this.terrain;
    const corner = top * width + left;
    let crossings = this.crossings.get(corner);
    if (!crossings) {
      const across = right - left + 1;
      const down = bottom - top + 1;
      crossings = [
        ...(top > 0 ? this.openings(corner, 1, across, -width) : []),
        ...(left > 0 ? this.openings(corner, width, down, -1) : []),
        ...(bottom < bounds.bottom ? this.openings(bottom * width + left, 1, across, width) : []),
        ...(right < bounds.right ? this.openings(top * width + right, width, down, 1) : []),
      ];
      this.crossings.set(corner, crossings);
    }
    return crossings;
  }

  private openings(first: number, along: number, length: number, outwards: number): [number, number][] {
    const { blocked } = this.terrain;
    const offsets: number[] = [];
    let run = 0;
    for (let offset = 0; offset <= length; offset++) {
      const tile = first + offset * along;
      if (offset < length && !blocked[tile] && !blocked[tile + outwards]) run++;
      else {
        if (run > NARROW) offsets.push(offset - run, offset - 1);
        else if (run > 0) offsets.push(offset - Math.ceil(run / 2));
        run = 0;
      }
    }
    return offsets.map((offset) => [first + offset * along, first + offset * along + outwards]);
  }
}
