import type { Traits } from "../../core/creatures/creature.js";
import type { Spawn } from "../../core/creatures/spawner.js";
import { clockTime, type Day } from "../../core/day.js";
import type { Definitions, ZoneDefinition } from "../../core/definitions.js";
import { addTo } from "../../core/lists.js";
import type { Load, Path } from "../../core/load.js";
import type { Area } from "../../core/space/area.js";
import { type Spot, squaredDistance } from "../../core/space/geometry.js";
import type { Steps } from "../../core/steps.js";
import type { Person } from "./person.js";
import { plotKey, type RoutineEntry } from "./routine.js";
import { Atlas, type Point } from "./timetables/atlas.js";
import type { Timetable } from "./timetables/legs.js";
import { type Complaint, Planner } from "./timetables/planner.js";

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

/** Links routines to their places, plans them, and reports those that cannot be followed. */
class TimetableLoader {
  private readonly points = new Map<string, Point>();

  constructor(
    private readonly load: Load,
    private readonly atlas: Atlas,
    private readonly day: Day,
  ) {}

  *plan(
    routine: readonly RoutineEntry[],
    speed: number,
    report: (path: Path, message: string) => void,
  ): Steps<Timetable | undefined> {
    let isValid = true;
    const complain = (path: Path, message: string) => {
      isValid = false;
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
    const timetable = yield* planner.plan(placed);
    return isValid ? timetable : undefined;
  }

  /** For someone who stays at one spot all day. */
  standing(point: Point): Steps<Timetable> {
    return new Planner(this.atlas, this.day, 1, () => {}).plan([
      { entry: { at: point.zone, from: 0 }, points: [point] },
    ]);
  }

  private pointAt(name: string, complain: (message: string) => void): Point | undefined {
    if (this.points.has(name)) return this.points.get(name);
    const { zones, key } = this.load.findPlace(name, complain);
    if (zones.length > 1) complain(`more than one zone has this place. Write "${zones[0]!.id}/${name}".`);
    if (zones.length !== 1) return undefined;
    const area = zones[0]!.places.get(key)!;
    return this.points.set(name, { zone: zones[0]!.id, spot: area.middle()!, area }).get(name);
  }
}

const isPerson = ({ routine, unique }: Traits) => routine !== undefined || unique;

/** The same object until a map, a place or a door has changed. */
function atlasOf(load: Load, zones: Definitions["zones"]): Atlas {
  const inputs = [...zones.values()].flatMap(({ id, terrain, places, doors }) => [
    id,
    terrain,
    places,
    JSON.stringify(doors.map(({ to }) => to)),
  ]);
  return load.remember("atlas", inputs, () => new Atlas(new Map(zones)));
}

/** Gives each who comes to a place the next of its tiles, from the middle outwards and with room to pass where there is any. */
class Posts {
  private readonly places = new Map<Area, { tiles: Spot[]; taken: number }>();

  constructor(private readonly zones: Definitions["zones"]) {}

  next({ zone, spot: middle, area }: Required<Point>): Spot {
    const place =
      this.places.get(area) ?? this.places.set(area, { tiles: this.tilesOf(zone, middle, area), taken: 0 }).get(area)!;
    return place.tiles[place.taken++ % place.tiles.length] ?? middle;
  }

  private tilesOf(zone: string, middle: Spot, area: Area): Spot[] {
    const { doors, terrain } = this.zones.get(zone)!;
    const isAisle = ({ x, y }: Spot) => Number((x - middle.x) % 2 !== 0 || (y - middle.y) % 2 !== 0);
    const fits = (spot: Spot) =>
      terrain.areJoined(spot.tile, middle.tile) && !doors.some((door) => door.area.has(spot));
    return [...area.openSpots()]
      .filter(fits)
      .sort((a, b) => isAisle(a) - isAisle(b) || squaredDistance(a, middle) - squaredDistance(b, middle));
  }
}

/** Finds who is a person, plans their routines, and takes them out of the zones' spawns. */
export function* loadPeople(load: Load) {
  // A door that is missing through an earlier mistake would only make routines seem wrong too.
  if (!load.areZonesSound) return {};
  const { npcs, world } = load.content;
  const [files, zones] = [load.npcFiles, new Map(load.zones)];
  const atlas = atlasOf(load, zones);
  const [loader, posts] = [new TimetableLoader(load, atlas, world), new Posts(zones)];
  const people = {
    atlas,
    byId: new Map<string, Person>(),
    byKind: new Map<string, Person[]>(),
    byPlot: new Map<string, Person[]>(),
    byZone: new Map<string, Person[]>(),
  };
  const types = new Set([...files.values()].map((file) => file.value.type));
  const kinds = [...npcs].filter(([, traits]) => isPerson(traits));
  const spawns = kinds.length > 0 ? takeSpawns(load, zones, new Set(kinds.map(([kind]) => kind))) : undefined;
  const day = JSON.stringify([world.dayLength, world.startTime, world.startDay]);
  /** A key's problems are shown in the file that has it, which may be a type. */
  const reportIn =
    (kind: string, key: string, ...above: Path) =>
    (path: Path, message: string) => {
      let file = files.get(kind)!;
      while (!file.keys.includes(key) && file.value.type) file = files.get(file.value.type)!;
      load.report(file.at([key, ...above, ...path]), message);
    };

  for (const [kind, traits] of kinds) {
    yield;
    const { routine, routines, speed } = traits;
    const listed = spawns!.get(kind) ?? [];
    if (listed.length === 0 && (types.has(kind) || !routine)) continue;
    const patrolled = listed.find(({ spawn }) => spawn.patrol)?.zone;
    if (patrolled) {
      const problem = `a person does not walk the "patrol" of their spawn in ${patrolled}. Give their routine a "pass".`;
      reportIn(kind, routine ? "routine" : "unique")([], problem);
    }
    const { usual, others } = yield* load.rememberSteps(
      `timetables ${kind}`,
      [atlas, day, speed, JSON.stringify([routine, routines])],
      function* () {
        const others = new Map<string, Timetable>();
        for (const [stage, entries] of Object.entries(routines)) {
          const timetable = yield* loader.plan(entries, speed, reportIn(kind, "routines", stage));
          if (timetable) others.set(stage, timetable);
        }
        return { usual: routine && (yield* loader.plan(routine, speed, reportIn(kind, "routine"))), others };
      },
    );
    const places = listed.flatMap((each) => Array.from({ length: each.spawn.count }, () => each));
    for (const [index, place] of (listed.length > 0 ? places : [undefined]).entries()) {
      const timetable = routine
        ? usual
        : yield* load.rememberSteps(`post ${kind} ${index}`, [atlas, day, place!.spawn], () =>
            loader.standing(pointOf(place!)),
          );
      yield;
      if (!timetable) continue;
      const timetables = [timetable, ...others.values()];
      const stops = new Map(
        timetables.flatMap(({ legs }) =>
          legs.flatMap(({ to }) => (to.area ? [[to.area, to as Required<Point>] as const] : [])),
        ),
      );
      const person: Person = {
        ...{ id: `${kind}#${index + 1}`, kind, traits, usual: timetable, others },
        respawn: place?.spawn.respawn ?? (traits.shouldRespawn && world.rules.respawn),
        posts: new Map([...stops].map(([area, point]) => [area, posts.next(point)])),
      };
      people.byId.set(person.id, person);
      addTo(people.byKind, kind, person);
      if (others.size > 0) addTo(people.byPlot, plotKey(kind), person);
      for (const zone of new Set(timetables.flatMap(({ zones }) => [...zones]))) addTo(people.byZone, zone, person);
    }
  }
  return { people, zones };
}

const pointOf = ({ zone, spawn: { where } }: { zone: string; spawn: Spawn }): Point =>
  "tile" in where ? { zone, spot: where } : { zone, spot: where.middle()!, area: where };

function takeSpawns(load: Load, zones: Map<string, ZoneDefinition>, kinds: ReadonlySet<string>) {
  const taken = new Map<string, { zone: string; spawn: Spawn }[]>();
  for (const [id, zone] of zones) {
    const theirs = zone.spawns.filter(({ npc }) => kinds.has(npc));
    if (theirs.length === 0) continue;
    for (const spawn of theirs) addTo(taken, spawn.npc, { zone: id, spawn });
    const others = () => zone.spawns.filter(({ npc }) => !kinds.has(npc));
    zones.set(id, { ...zone, spawns: load.remember(`spawns ${id}`, [zone.spawns, ...theirs], others) });
  }
  return taken;
}
