import type { Spot } from "../../sim/core/space/geometry.js";
import type { Mover } from "../../sim/core/space/mover.js";

/** Clients are told at most this far ahead of what a walk will bring into view, so that its steps cost nothing. */
export const LOOKAHEAD_MS = 4000;
export const NEVER = Number.POSITIVE_INFINITY;

/** How many of a mover's steps are looked ahead to. A reserved walk is short, and is taken whole. */
export function stepsAhead({ walk, speed }: Mover, lookahead = LOOKAHEAD_MS): number {
  if (!walk) return 0;
  const left = walk.path.length - walk.taken;
  return walk.claims ? left : Math.min(left, Math.ceil((lookahead * speed) / 1000));
}

/** Where something is, and the steps that it will take. As a spot, it is the square round them all. */
export class Track implements Spot {
  x = 0;
  y = 0;
  readonly tile = -1;
  size = 1;
  /** The side of its body. */
  private side = 1;
  /** For each tile: its x, its y, and how long after `start` the step onto it begins. */
  private readonly points: number[] = [];
  private end = 0;
  private start = 0;

  follow(spot: Spot | Mover, width: number, lookahead?: number): this {
    const { points } = this;
    let { x, y } = spot;
    let [left, top, right, bottom] = [x, y, x, y];
    points[0] = x;
    points[1] = y;
    points[2] = 0;
    this.end = 3;
    const { walk, speed } = spot as Mover;
    if (walk) {
      this.start = walk.nextStepAt;
      const last = walk.taken + stepsAhead(spot as Mover, lookahead);
      for (let index = walk.taken, distance = 0; index < last; index++) {
        const tile = walk.path[index]!;
        const row = (tile / width) | 0;
        const column = tile - row * width;
        points[this.end++] = column;
        points[this.end++] = row;
        points[this.end++] = ((1000 * distance) / speed) | 0;
        distance += column !== x && row !== y ? Math.SQRT2 : 1;
        x = column;
        y = row;
        left = Math.min(left, x);
        right = Math.max(right, x);
        top = Math.min(top, y);
        bottom = Math.max(bottom, y);
      }
    }
    this.side = spot.size ?? 1;
    this.x = left;
    this.y = top;
    this.size = Math.max(right - left, bottom - top) + this.side;
    return this;
  }

  /** When another is first within `view` of this one, from `now` on, if both keep to their steps. */
  firstSees(other: Track, view: number, now: number): number {
    const [own, theirs, side] = [this.points, other.points, other.side];
    let [at, to] = [0, 0];
    while (at + 3 < this.end && this.start + own[at + 5]! <= now) at += 3;
    for (let time = now; ; ) {
      const across = Math.max(0, theirs[to]! - own[at]!, own[at]! - theirs[to]! - side + 1);
      const down = Math.max(0, theirs[to + 1]! - own[at + 1]!, own[at + 1]! - theirs[to + 1]! - side + 1);
      if (across * across + down * down <= view * view) return time;
      const steps = (this.end - at + other.end - to) / 3 - 2;
      if (steps === 0 || Math.max(across, down) - steps > view) return NEVER;
      const ownNext = at + 3 < this.end ? this.start + own[at + 5]! : NEVER;
      const theirNext = to + 3 < other.end ? other.start + theirs[to + 5]! : NEVER;
      if (ownNext <= theirNext) at += 3;
      else to += 3;
      time = Math.max(now, Math.min(ownNext, theirNext));
    }
  }
}
