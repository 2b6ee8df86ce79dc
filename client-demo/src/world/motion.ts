import { type Pose, positionAt } from "../protocol.js";
import { distance, type Point } from "./geometry.js";

/** A correction of more tiles than this is a jump, such as a revival. */
const LONGEST_GLIDE = 3;
const GLIDE_MS = 90;
const REST_MS = 150;
/** Less than a pixel. */
const UNSEEN_TILES = 0.002;

interface Walker {
  walk: string;
  speed: number;
  /** Which way a script has turned it. */
  facing?: string;
  size?: number;
}

/** Where to draw a creature: on its walk, with the server's corrections spread over a few frames. */
export class Motion {
  /** The middle of its body. */
  readonly tile: Point = { x: 0, y: 0 };
  facing: Pose["facing"] = "south";
  moving = false;
  private walker?: Walker;
  private error = { x: 0, y: 0, since: 0 };
  private restsUntil = 0;
  /** A walk is that of the top left tile. */
  private toMiddle = 0;

  /** Takes the latest from the server. */
  follow({ walk, speed, facing, size = 1 }: Walker, now: number): void {
    const last = this.walker;
    this.toMiddle = (size - 1) / 2;
    if (walk === last?.walk && speed === last.speed && facing === last.facing) return;
    this.walker = { walk, speed, facing };
    const pose = this.poseOf(this.walker, now);
    const expected = last ? this.withError(this.poseOf(last, now), now) : pose;
    const from = distance(expected, pose) > LONGEST_GLIDE ? pose : expected;
    this.error = { x: from.x - pose.x, y: from.y - pose.y, since: now };
    this.restsUntil = 0;
  }

  /** Most of a crowd is standing still or off the screen, and is not worked out for every frame. */
  update(now: number, isWatched: boolean): void {
    const { walker, tile } = this;
    if (!walker || now < this.restsUntil) return;
    const pose = this.poseOf(walker, now);
    Object.assign(tile, this.withError(pose, now));
    this.moving = pose.moving;
    if (pose.moving || walker.facing) this.facing = pose.facing;
    // At random, so that they do not all come round in one frame.
    const until = now + REST_MS * (1 + Math.random());
    if (!isWatched || (!pose.moving && distance(tile, this.poseOf(walker, until)) < UNSEEN_TILES))
      this.restsUntil = until;
  }

  turnTo(other: Point): void {
    const [dx, dy] = [other.x - this.tile.x, other.y - this.tile.y];
    if (Math.abs(dx) + 0.1 > Math.abs(dy)) this.facing = dx < 0 ? "west" : "east";
    else this.facing = dy < 0 ? "north" : "south";
  }

  private poseOf(walker: Walker, now: number): Pose {
    const pose = positionAt(walker, now);
    pose.x += this.toMiddle;
    pose.y += this.toMiddle;
    return pose;
  }

  private withError({ x, y }: Point, now: number): Point {
    const left = Math.exp(Math.min(0, this.error.since - now) / GLIDE_MS);
    return { x: x + this.error.x * left, y: y + this.error.y * left };
  }
}
