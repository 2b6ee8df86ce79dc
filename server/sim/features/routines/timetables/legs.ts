import { type Day, MINUTES_PER_DAY, minuteLength } from "../../../core/day.js";
import type { RoutineEntry } from "../routine.js";
import { type Hop, type Point, totalLength } from "./atlas.js";

/** With time to spare, someone walks down to this share of their speed. With more, they wait before they set off. */
const SLOWEST = 1 / 8;

/** A stretch of someone's time, in one zone. It is a stay if `from` is `to`. Times are in milliseconds. */
export interface Leg {
  from: Point;
  to: Point;
  start: number;
  end: number;
  /** `wait` is any other stay than the act itself, and `held` one that is forced on them. */
  phase: "act" | "wait" | "walk" | "pass" | "held";
  /** The entry that they are at, or on their way to. */
  entry: RoutineEntry;
  /** They are catching up with their routine. */
  isDetour?: boolean;
}

export const isWalk = ({ phase }: Leg) => phase === "walk" || phase === "pass";

/** In milliseconds, at `speed` tiles a second. */
export const timeFor = (hops: readonly Hop[], speed: number) => (totalLength(hops) * 1000) / speed;

export const stay = (at: Point, start: number, end: number, phase: Leg["phase"], entry: RoutineEntry): Leg[] =>
  end > start ? [{ from: at, to: at, start, end, phase, entry }] : [];

/** Walks at the one pace that takes the whole time. */
export function stretch(
  hops: readonly Hop[],
  start: number,
  end: number,
  phase: Leg["phase"],
  entry: RoutineEntry,
): Leg[] {
  const total = totalLength(hops);
  if (total === 0) return stay(hops.at(-1)!.to, start, end, "wait", entry);
  let covered = 0;
  const timeAt = () => (covered >= total ? end : start + ((end - start) * covered) / total);
  return hops.flatMap(({ from, to, length }) => {
    const begins = timeAt();
    covered += length;
    return length > 0 ? [{ from, to, start: begins, end: timeAt(), phase, entry }] : [];
  });
}

/** Gets there at `end` and no sooner. */
export function travel(hops: readonly Hop[], start: number, end: number, speed: number, entry: RoutineEntry): Leg[] {
  const needed = timeFor(hops, speed);
  const setOff = needed > 0 && needed < (end - start) * SLOWEST ? end - needed : start;
  return [...stay(hops[0]!.from, start, setOff, "wait", entry), ...stretch(hops, setOff, end, "walk", entry)];
}

export const isSameLeg = (one: Leg | undefined, other: Leg) =>
  one?.end === other.end &&
  one.phase === other.phase &&
  one.entry === other.entry &&
  one.to.spot.tile === other.to.spot.tile;

/** Enough of a leg for a snapshot to find it again, and to tell whether an edit has changed it. */
export type LegMark = readonly [end: number, goal: string];
export const markOf = ({ end, phase, entry, to }: Leg): LegMark => [
  end,
  `${phase} ${entry.do ?? ""} ${to.zone} ${to.spot.x} ${to.spot.y}`,
];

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
