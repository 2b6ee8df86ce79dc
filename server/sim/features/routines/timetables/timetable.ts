import { type Day, MINUTES_PER_DAY, minuteLength } from "../../../core/day.js";
import type { Leg } from "./legs.js";

/** Rounding must not put the end of a leg inside it. */
export const INSTANT = 1e-3;

/** Where a routine has someone at any moment, found in a time that does not depend on the moment. */
export class Timetable {
  readonly zones: ReadonlySet<string>;
  /** The time within the cycle at which the world began. */
  private readonly offset: number;

  /** The legs follow each other, and fill one `cycle`. */
  constructor(
    readonly legs: readonly Leg[],
    private readonly cycle: number,
    day: Day,
  ) {
    this.zones = new Set(legs.map(({ from }) => from.zone));
    this.offset = (day.startDay * MINUTES_PER_DAY + day.startTime) * minuteLength(day);
  }

  /** Its times are on the world's clock. */
  at(now: number): Leg {
    const { legs, cycle, offset } = this;
    const shift = Math.floor((now + INSTANT + offset - legs[0]!.start) / cycle) * cycle - offset;
    const leg = legs.find(({ end }) => now + INSTANT < end + shift) ?? legs.at(-1)!;
    return { ...leg, start: leg.start + shift, end: leg.end + shift };
  }
}
