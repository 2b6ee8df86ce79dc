import { complete } from "../../core/steps.js";
import type { Value } from "../../core/variables.js";
import { type Person, spotOf } from "./person.js";
import { FIRST_STAGE, plotKey } from "./routine.js";
import type { Atlas } from "./timetables/atlas.js";
import { INSTANT, isWalk, type Leg, stay, type Timetable, timeFor, travel } from "./timetables/legs.js";

/** Someone who is late goes up to this many times their speed. */
export const HURRY = 1.5;
const LEGS_TRIED = 40;

/**
 * Overrides the clock: the person is at this tile `until` then, and afterwards makes for wherever their routine can be
 * rejoined. It is kept among the world's variables, so every zone in every process works out the same from it.
 */
export interface Detour {
  zone: string;
  x: number;
  y: number;
  until: number;
  /** They died then. They are nowhere until they respawn, and afterwards wherever the clock puts them. */
  isDead?: true;
}

const PREFIX = "detour:";
export const detourKey = (id: string) => PREFIX + id;
export const detouredId = (key: string) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : undefined);

function catchUp(person: Person, timetable: Timetable, { zone, x, y, until }: Detour, atlas: Atlas): Leg[] {
  const terrain = atlas.charts.get(zone)?.terrain;
  if (!terrain) return [];
  const here = { zone, spot: terrain.openNear({ x, y }) };
  const { speed } = person.traits;
  let goal = timetable.at(until);
  const held = stay(here, Number.NEGATIVE_INFINITY, until, "held", goal.entry);
  for (let tried = 0; tried < LEGS_TRIED; tried++, goal = timetable.at(goal.end)) {
    const hops = complete(atlas.route(here, { zone: goal.to.zone, spot: spotOf(person, goal.to) }));
    if (!hops || until + timeFor(hops, speed * HURRY) > goal.end) continue;
    const soonest = Math.max(goal.start, Math.min(goal.end, until + timeFor(hops, speed)));
    const legs = travel(hops, until, isWalk(goal) ? goal.end : soonest, speed, goal.entry);
    return [...held, ...legs.map((leg) => ({ ...leg, isDetour: true }))];
  }
  return held;
}

/** Every zone of a process asks the same questions. */
const workedOut = new WeakMap<Person, { record: Value; timetable: Timetable; detour: Detour; legs: Leg[] }>();

/** Where anyone is, from the clock and the world's variables alone. */
export class Detours {
  constructor(
    private readonly read: (key: string) => Value | undefined,
    private readonly atlas: () => Atlas,
  ) {}

  timetableOf({ kind, usual, others }: Person): Timetable {
    return (others.size > 0 && others.get(`${this.read(plotKey(kind)) ?? FIRST_STAGE}`)) || usual;
  }

  /** The latest, which may be long over, and the legs that follow from it. */
  of(person: Person): { detour: Detour; legs: Leg[] } | undefined {
    const [record, timetable] = [this.read(detourKey(person.id)), this.timetableOf(person)];
    if (record === undefined) return undefined;
    const known = workedOut.get(person);
    if (known?.record === record && known.timetable === timetable) return known;
    const detour: Detour = JSON.parse(`${record}`);
    const legs = detour.isDead ? [] : catchUp(person, timetable, detour, this.atlas());
    return workedOut.set(person, { record, timetable, detour, legs }).get(person);
  }

  /** For the dead, the time of their return, which may be infinite. */
  legOf(person: Person, now: number): Leg | number {
    const { detour, legs } = this.of(person) ?? {};
    if (detour?.isDead) {
      const { respawn } = person;
      const back = respawn === false ? Number.POSITIVE_INFINITY : detour.until + Math.max(respawn, 1) * 1000;
      if (now < back) return back;
    }
    return legs?.find(({ end }) => now + INSTANT < end) ?? this.timetableOf(person).at(now);
  }
}
