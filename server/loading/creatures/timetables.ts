import { clockTime, type Day } from "../../sim/core/day.js";
import type { Definitions } from "../../sim/core/definitions.js";
import type { RoutineEntry } from "../../sim/features/routines/routine.js";
import type { Atlas, Point } from "../../sim/features/routines/timetables/atlas.js";
import type { Timetable } from "../../sim/features/routines/timetables/legs.js";
import { type Complaint, Planner } from "../../sim/features/routines/timetables/planner.js";
import type { Path } from "../conform.js";
import type { Reader } from "../reader.js";
import { findPlace } from "../zones/places.js";

const placeOf = ({ at, pass }: RoutineEntry, end: 0 | -1) => at ?? pass!.at(end)!;
const minutes = (count: number) => `${count} minute${count === 1 ? "" : "s"}`;

function explain(complaint: Complaint): [key: string, message: string] {
  const { kind, entry } = complaint;
  if (kind === "too slow") {
    const { key, needed, allowed } = complaint;
    const takes = `takes ${minutes(Math.ceil(needed))} of the day, and has ${minutes(Math.floor(allowed + 1e-6))}`;
    const walk = key === "leave" ? "out of the zone" : `to "${placeOf(entry, key === "until" ? -1 : 0)}"`;
    return [key, `the walk ${walk} ${takes}. Allow more time, or raise "speed" or the world's "day length".`];
  }
  const { previous } = complaint;
  if (!previous)
    return ["pass", "there is no way from each of these places to the next. Add a door, or choose others."];
  const other = `"${placeOf(previous, -1)}" from ${clockTime(previous.from)}`;
  return kind === "overlap"
    ? [
        entry.arrive === undefined ? "from" : "arrive",
        `this overlaps the entry for ${other}. Change the times or the "days" of one.`,
      ]
    : [
        entry.pass ? "pass" : "at",
        `"${placeOf(entry, 0)}" cannot be reached after ${other}. Add a door, or choose another place.`,
      ];
}

/** Links routines to their places, plans them, and reports what cannot be kept to. */
export class TimetableLoader {
  private readonly points = new Map<string, Point>();

  constructor(
    private readonly reader: Reader,
    private readonly zones: Definitions["zones"],
    private readonly atlas: Atlas,
    private readonly day: Day,
  ) {}

  plan(
    routine: readonly RoutineEntry[],
    speed: number,
    report: (path: Path, message: string) => void,
  ): Timetable | undefined {
    let isSound = true;
    const complain = (path: Path, message: string) => {
      isSound = false;
      report(path, message);
    };
    const placed = routine.map((entry, index) => {
      const find = (name: string, ...path: Path) =>
        this.pointAt(name, (message) => complain([index, ...path], message));
      const points = entry.pass?.map((name, stop) => find(name, "pass", stop)) ?? [find(entry.at!, "at")];
      // One who passes through has no tile of their own.
      return {
        entry,
        points: points.flatMap((point) => (point ? [entry.pass ? { ...point, area: undefined } : point] : [])),
      };
    });
    if (placed.some(({ entry, points }) => points.length < (entry.pass?.length ?? 1))) return undefined;
    const planner = new Planner(this.atlas, this.day, speed, (complaint) => {
      const [key, message] = explain(complaint);
      complain([routine.indexOf(complaint.entry), key], message);
    });
    const timetable = planner.plan(placed);
    return isSound ? timetable : undefined;
  }

  /** For someone who stays at one spot all day. */
  standing(point: Point): Timetable {
    return new Planner(this.atlas, this.day, 1, () => {}).plan([
      { entry: { at: point.zone, from: 0 }, points: [point] },
    ]);
  }

  private pointAt(name: string, complain: (message: string) => void): Point | undefined {
    if (this.points.has(name)) return this.points.get(name);
    const { zones, key } = findPlace(name, this.zones, this.reader.catalog, complain);
    if (zones.length > 1) complain(`more than one zone has this place. Write "${zones[0]!.id}/${name}".`);
    if (zones.length !== 1) return undefined;
    const area = zones[0]!.places.get(key)!;
    return this.points.set(name, { zone: zones[0]!.id, spot: area.middle()!, area }).get(name);
  }
}
