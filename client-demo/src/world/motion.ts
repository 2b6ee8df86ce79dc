import { type Pose, positionAt } from "../protocol.js";
import { distance, type Point } from "./geometry.js";

/** A correction of more tiles than this is a jump, such as a revival. */
const LONGEST_GLIDE = 3;
const GLIDE_MS = 90;

interface Walker {
  walk: string;
  speed: number;
  /** Which way a script has turned it. */
  facing?: string;
}

/** Where to draw a creature: on its walk, with the server's corrections spread over a few frames. */
export class Motion {
  readonly tile: Point = { x: 0, y: 0 };
  facing: Pose["facing"] = "south";
  moving = false;
  private walker?: Walker;
  private error = { x: 0, y: 0, since: 0 };

  update({ walk, speed, facing }: Walker, now: number): void {
    const pose = positionAt({ walk, speed, facing }, now);
    if (walk !== this.walker?.walk || speed !== this.walker.speed) {
      const expected = this.walker ? this.withError(positionAt(this.walker, now), now) : pose;
      const from = distance(expected, pose) > LONGEST_GLIDE ? pose : expected;
      this.error = { x: from.x - pose.x, y: from.y - pose.y, since: now };
      this.walker = { walk, speed };
    }
    Object.assign(this.tile, this.withError(pose, now));
    this.moving = pose.moving;
    if (pose.moving || facing) this.facing = pose.facing;
  }

  turnTo(other: Point): void {
    const [dx, dy] = [other.x - this.tile.x, other.y - this.tile.y];
    if (Math.abs(dx) + 0.1 > Math.abs(dy)) this.facing = dx < 0 ? "west" : "east";
    else this.facing = dy < 0 ? "north" : "south";
  }

  private withError({ x, y }: Point, now: number): Point {
    const left = Math.exp(Math.min(0, this.error.since - now) / GLIDE_MS);
    return { x: x + this.error.x * left, y: y + this.error.y * left };
  }
}
