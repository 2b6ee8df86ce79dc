import type { Box, Spot } from "../../sim/core/space/geometry.js";
import { Mover } from "../../sim/core/space/mover.js";

/** Clients are told this far ahead of what a walk will bring into view, so that its steps cost nothing. */
export const LOOKAHEAD_MS = 3000;
export const NEVER = Number.POSITIVE_INFINITY;

const NO_PATH: readonly number[] = [];

/** How many of a mover's steps are looked ahead to, at most. A reserved walk is short, and is taken whole. */
export function stepsAhead({ walk, speed }: Mover): number {
  if (!walk) return 0;
  const left = walk.path.length - walk.taken;
  return walk.claims ? left : Math.min(left, Math.ceil((LOOKAHEAD_MS * speed) / 1000) + 1);
}

/** Follows something along the steps that it has yet to take. */
class Track {
  x = 0;
  y = 0;
  size = 1;
  /** When the next step begins, and how many are left. */
  nextAt = NEVER;
  steps = 0;
  private path = NO_PATH;
  private index = 0;
  private stepMs = 0;

  start(spot: Spot): void {
    this.x = spot.x;
    this.y = spot.y;
    this.size = spot.size ?? 1;
    this.steps = spot instanceof Mover ? stepsAhead(spot) : 0;
    this.nextAt = NEVER;
    if (this.steps === 0) return;
    const { walk, speed } = spot as Mover;
    this.path = walk!.path;
    this.index = walk!.taken;
    this.nextAt = walk!.nextStepAt;
    this.stepMs = 1000 / speed;
  }

  step(width: number): void {
    const tile = this.path[this.index++]!;
    const y = (tile / width) | 0;
    const x = tile - y * width;
    const length = x !== this.x && y !== this.y ? Math.SQRT2 : 1;
    this.nextAt = --this.steps > 0 ? this.nextAt + length * this.stepMs : NEVER;
    this.x = x;
    this.y = y;
  }
}

const [eye, seen] = [new Track(), new Track()];

/** The box round a mover and the steps that are looked ahead to, on a map of that `width`. */
export function boxAhead(mover: Mover, width: number): Box {
  const box = { left: mover.x, top: mover.y, right: mover.x, bottom: mover.y };
  for (eye.start(mover); eye.steps > 0; ) {
    eye.step(width);
    box.left = Math.min(box.left, eye.x);
    box.right = Math.max(box.right, eye.x);
    box.top = Math.min(box.top, eye.y);
    box.bottom = Math.max(box.bottom, eye.y);
  }
  return box;
}

/** When a thing is first within `view` of a viewer, from `now` on, if both keep to their walks. */
export function firstInView(viewer: Spot, thing: Spot, view: number, now: number, width: number): number {
  eye.start(viewer);
  seen.start(thing);
  for (let time = now; ; ) {
    const across = Math.max(0, seen.x - eye.x, eye.x - seen.x - seen.size + 1);
    const down = Math.max(0, seen.y - eye.y, eye.y - seen.y - seen.size + 1);
    if (across * across + down * down <= view * view) return time;
    const steps = eye.steps + seen.steps;
    if (steps === 0 || Math.max(across, down) - steps > view) return NEVER;
    const next = eye.nextAt <= seen.nextAt ? eye : seen;
    time = Math.max(now, next.nextAt);
    next.step(width);
  }
}
