import { Random } from "../../core/random.js";
import type { Terrain } from "../../core/space/terrain.js";
import { type Person, spotOf } from "./person.js";
import { isSameLeg, type Leg } from "./timetables/legs.js";
import { type Way, wayOf } from "./timetables/stride.js";

const FORESIGHT_MS = 15_000;

/** Finds a person's next path a little before it is walked, so that a rush hour's are spread over many ticks. */
export class Foresight {
  private ahead?: { leg: Leg; way: Way };
  private lookAt?: number;

  wayFor(person: Person, leg: Leg): Way | undefined {
    const { ahead } = this;
    const fits = ahead && isSameLeg(ahead.leg, leg) && ahead.way.from.tile === spotOf(person, leg.from).tile;
    return fits ? ahead.way : undefined;
  }

  /** `walk` is their next leg, if that is a walk on this terrain. Says when to call again, if it has not looked yet. */
  prepare(person: Person, walk: Leg | undefined, now: number, terrain: Terrain): number | undefined {
    if (walk && !this.wayFor(person, walk)) {
      this.lookAt ??= walk.start - Math.min(FORESIGHT_MS, walk.start - now) * new Random(person.id).fraction();
      if (now < this.lookAt) return this.lookAt;
      this.ahead = { leg: walk, way: wayOf(person, walk, terrain) };
    }
    this.lookAt = undefined;
    return undefined;
  }
}
