import { TICK_MS } from "../scheduler.js";
import type { Mover } from "./mover.js";
import { CLAIMED, NPCS } from "./occupancy.js";

/** When NPCs will hold which tiles, going by the walks that they have reserved. The others are taken to stand still. */
export class Forecast {
  private readonly leftAt = new Map<number, number>();
  /** A tile has one claim at most. */
  private readonly visits = new Map<number, { from: number; until: number }>();

  constructor(
    private readonly cells: Uint16Array,
    npcs: readonly Mover[],
    width: number,
  ) {
    for (const { walk, tile, speed } of npcs) {
      if (!walk?.claims || walk.taken === walk.path.length) continue;
      const { path } = walk;
      let from = walk.nextStepAt;
      this.leftAt.set(tile, from);
      for (let index = walk.taken, last = tile; index < path.length; last = path[index++]!) {
        const until = index + 1 < path.length ? from + (1000 * lengthOf(last, path[index]!, width)) / speed : Infinity;
        this.visits.set(path[index]!, { from, until });
        from = until;
      }
    }
  }

  /** When the NPC that has claimed a tile will step there. */
  claimedFrom(tile: number): number | undefined {
    return this.visits.get(tile)?.from;
  }

  /** When someone who means to hold a tile for that time would be stopped by an NPC, or would stop one. */
  meetingAt(tile: number, from: number, until: number): number | undefined {
    const cell = this.cells[tile]!;
    if (cell & NPCS && from <= (this.leftAt.get(tile) ?? Infinity) + TICK_MS) return from;
    const visit = cell & CLAIMED ? this.visits.get(tile) : undefined;
    const isMet = visit && from <= visit.until + TICK_MS && visit.from <= until + TICK_MS;
    return isMet ? Math.max(from, visit.from) : undefined;
  }
}

/** Of a step, in tiles. */
export const lengthOf = (from: number, to: number, width: number) =>
  from % width === to % width || Math.abs(to - from) === 1 ? 1 : Math.SQRT2;
