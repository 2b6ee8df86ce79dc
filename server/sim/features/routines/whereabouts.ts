import { clockTime, type Day, MINUTES_PER_DAY, minuteAt, minuteLength, WEEKDAYS, weekdayAt } from "../../core/day.js";
import type { Definitions } from "../../core/definitions.js";
import type { Person } from "./person.js";
import { activityOn } from "./person-body.js";
import type { Timetable } from "./timetables/legs.js";
import { isWalk, type Leg } from "./timetables/legs.js";
import { positionOn } from "./timetables/stride.js";

const WEEK = WEEKDAYS.length * MINUTES_PER_DAY;

/** The world's clock when it is first so many minutes past Monday's midnight. */
export const momentOf = (minutes: number, world: Day) =>
  ((minutes - world.startDay * MINUTES_PER_DAY - world.startTime + WEEK) % WEEK) * minuteLength(world);

export const goalOf = ({ entry }: Leg) => entry.at ?? entry.pass!.join(" → ");

function reasonFor(leg: Leg, activity: string | undefined, now: number, world: Day): string {
  const { phase, entry } = leg;
  const percent = `${Math.round(((now - leg.start) / (leg.end - leg.start)) * 100)}%`;
  const hours = `from ${clockTime(entry.from)}${entry.until === undefined ? "" : ` until ${clockTime(entry.until)}`}`;
  const goal = goalOf(leg);
  if (phase === "pass") return `passing ${goal} ${hours}, ${percent} of the way through this zone`;
  if (phase === "walk")
    return `on the way to ${goal} for ${clockTime(entry.from)}, ${percent} of the way through this zone`;
  return phase === "act"
    ? `at ${goal} ${hours}${activity ? `, doing "${activity}"` : ""}`
    : `waiting until ${clockTime(minuteAt(leg.end, world))}, by the entry for ${goal} ${hours}`;
}

/** By the timetable alone: what has happened in a running game is not taken into account. */
export function whereabouts(person: Person, timetable: Timetable, now: number, { world, zones }: Definitions) {
  const leg = timetable.at(now);
  const zone = zones.get(leg.from.zone)!;
  const spot = positionOn(person, leg, now, zone.terrain);
  const activity = activityOn(person, leg, world);
  return {
    who: person.id,
    day: WEEKDAYS[weekdayAt(now, world)],
    time: clockTime(minuteAt(now, world)),
    zone: zone.id,
    x: spot.x,
    y: spot.y,
    place: zone.rooms.find(({ area }) => area.has(spot))?.name,
    isWalking: isWalk(leg),
    activity,
    why: reasonFor(leg, activity, now, world),
  };
}
