import { type Day, MINUTES_PER_DAY, minuteLength, WEEKDAYS } from "../../../core/day.js";
import type { Steps } from "../../../core/steps.js";
import type { RoutineEntry } from "../routine.js";
import type { Atlas, Hop, Point } from "./atlas.js";
import { type Leg, stay, stretch, Timetable, timeFor, travel } from "./legs.js";

/** An entry, with its `at` or each place of its `pass`. */
export interface PlacedEntry {
  entry: RoutineEntry;
  points: readonly Point[];
}

/** One entry on one day. Its times are in milliseconds from the midnight at which the cycle begins. */
interface Visit extends PlacedEntry {
  arrive: number | undefined;
  from: number;
  until: number | undefined;
  leave: number | undefined;
}

export type Complaint =
  | { kind: "overlap" | "unreachable"; entry: RoutineEntry; previous?: RoutineEntry }
  | { kind: "too slow"; entry: RoutineEntry; key: keyof RoutineEntry; needed: number; allowed: number };

const minutesOn = (from: number, to: number) => (to - from + MINUTES_PER_DAY) % MINUTES_PER_DAY;

/** Turns a routine into legs that fill a day or a week with no gap. */
export class Planner {
  constructor(
    private readonly atlas: Atlas,
    private readonly day: Day,
    private readonly speed: number,
    private readonly complain: (complaint: Complaint) => void,
  ) {}

  *plan(entries: readonly PlacedEntry[]): Steps<Timetable> {
    const days = entries.some(({ entry }) => entry.days) ? WEEKDAYS.length : 1;
    const onDay = (day: number) =>
      entries.filter(({ entry }) => entry.days?.includes(day) ?? true).map((placed) => this.visit(placed, day));
    const visits = Array.from({ length: days }, (_, day) => onDay(day))
      .flat()
      .sort((a, b) => a.from - b.from);
    const [{ entry, points, from }] = visits as [Visit];
    const cycle = days * this.day.dayLength * 1000;
    const firstAgain = this.visit({ entry, points }, Math.floor(from / (this.day.dayLength * 1000) + 1e-9) + days);
    const legs: Leg[] = [];
    for (const [index, visit] of visits.entries())
      legs.push(...(yield* this.legsFrom(visit, visits[index + 1] ?? firstAgain)));
    return new Timetable(legs, cycle, this.day);
  }

  private visit(placed: PlacedEntry, day: number): Visit {
    const { arrive, from, until, leave } = placed.entry;
    const at = (minutes: number) => (day * MINUTES_PER_DAY + from + minutes) * minuteLength(this.day);
    const lasts = until === undefined ? undefined : minutesOn(from, until) || MINUTES_PER_DAY;
    return {
      ...placed,
      arrive: arrive === undefined ? undefined : at(-minutesOn(arrive, from)),
      from: at(0),
      until: lasts === undefined ? undefined : at(lasts),
      leave: leave === undefined ? undefined : at((lasts ?? 0) + minutesOn(until ?? from, leave)),
    };
  }

  /** All that happens from the beginning of one visit to the beginning of the next. */
  private *legsFrom(visit: Visit, next: Visit): Steps<Leg[]> {
    const { entry, points, from } = visit;
    const [free, due] = [visit.leave ?? visit.until ?? from, next.arrive ?? next.from];
    const hops = yield* this.atlas.route(points.at(-1)!, next.points[0]!);
    if (due < free || due <= from) this.complain({ kind: "overlap", entry: next.entry, previous: entry });
    else if (!hops) this.complain({ kind: "unreachable", entry: next.entry, previous: entry });
    if (due < free || due <= from || !hops) return [];

    // One who has passed to a door goes through it at once, unless that would be to arrive early.
    const kept = next.arrive === undefined ? 1 : 2;
    while (entry.pass && hops.length > kept && hops[0]!.length === 0) hops.shift();
    const post = hops[0]!.from;
    const journey = this.journey(visit, hops, next);
    const setOff = journey[0]?.start ?? next.from;
    const until = Math.min(visit.until ?? setOff, setOff);
    const own = entry.pass ? yield* this.pass(visit) : stay(points[0]!, from, until, "act", entry);
    return [...own, ...stay(post, until, setOff, "wait", entry), ...journey];
  }

  /** `leave` fixes the walk out of the first zone, and `arrive` that into the last. The rest is walked just in time. */
  private journey(visit: Visit, hops: Hop[], next: Visit): Leg[] {
    const { speed } = this;
    const { from, until, leave } = visit;
    const fitted = (part: Hop[], start: number, end: number, { entry }: Visit, key: keyof RoutineEntry) => {
      this.checkTime(part, end - start, entry, key);
      return travel(part, start, end, speed, next.entry);
    };
    const exit = leave !== undefined && hops.length > 1 ? hops.splice(0, 1) : undefined;
    const entrance = next.arrive !== undefined && next.arrive < next.from ? hops.splice(-1) : undefined;
    const due = entrance ? next.arrive! : next.from;
    // Where one entry ends as the next begins, the walk is taken out of the first.
    const earliest = leave ?? (until !== undefined && (until < due || visit.entry.pass) ? until : from);
    const lateExit = exit && Math.max(from, leave! - timeFor(exit, speed));
    const setOff = leave ?? Math.max(earliest, due - timeFor(hops, speed));
    const between = hops.length > 0 ? fitted(hops, setOff, due, next, entrance ? "arrive" : "from") : [];
    return [
      ...(exit ? fitted(exit, until !== undefined && until < leave! ? until : lateExit!, leave!, visit, "leave") : []),
      ...between,
      ...(exit && entrance && hops.length === 0 ? stay(entrance[0]!.from, leave!, due, "wait", next.entry) : []),
      ...(entrance ? fitted(entrance, due, next.from, next, "arrive") : []),
    ];
  }

  private *pass({ entry, points, from, until }: Visit): Steps<Leg[]> {
    const routes: (Hop[] | undefined)[] = [];
    for (const [index, point] of points.slice(1).entries()) routes.push(yield* this.atlas.route(points[index]!, point));
    const hops = routes.flatMap((route) => route ?? []);
    if (routes.includes(undefined)) this.complain({ kind: "unreachable", entry });
    else this.checkTime(hops, until! - from, entry, "until");
    return hops.length > 0 ? stretch(hops, from, until!, "pass", entry) : [];
  }

  private checkTime(hops: readonly Hop[], allowed: number, entry: RoutineEntry, key: keyof RoutineEntry): void {
    const [needed, minute] = [timeFor(hops, this.speed), minuteLength(this.day)];
    if (needed > allowed + 1e-3)
      this.complain({ kind: "too slow", entry, key, needed: needed / minute, allowed: allowed / minute });
  }
}
