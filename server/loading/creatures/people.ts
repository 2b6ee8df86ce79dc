import type { Traits } from "../../sim/core/creatures/creature.js";
import type { Spawn } from "../../sim/core/creatures/spawner.js";
import type { WorldSettings } from "../../sim/core/definitions.js";
import { addTo } from "../../sim/core/lists.js";
import type { Area } from "../../sim/core/space/area.js";
import { type Spot, squaredDistance } from "../../sim/core/space/geometry.js";
import type { PeopleIndex, Person } from "../../sim/features/routines/person.js";
import { plotKey } from "../../sim/features/routines/routine.js";
import { Atlas, type Point } from "../../sim/features/routines/timetables/atlas.js";
import type { Timetable } from "../../sim/features/routines/timetables/legs.js";
import type { Path } from "../conform.js";
import type { Reader } from "../reader.js";
import type { LoadedZone } from "../zones/loader.js";
import type { NpcFiles } from "./npcs.js";
import { TimetableLoader } from "./timetables.js";

const isPerson = ({ routine, unique }: Traits) => routine !== undefined || unique;

/** The same object until a map, a place or a door has changed. */
function atlasOf(reader: Reader, zones: ReadonlyMap<string, LoadedZone>): Atlas {
  const inputs = [...zones.values()].flatMap(({ id, terrain, places, doors }) => [
    id,
    terrain,
    places,
    JSON.stringify(doors.map(({ to }) => to)),
  ]);
  return reader.remember("atlas", inputs, () => new Atlas(new Map(zones)));
}

/** Gives each who comes to a place the next of its tiles, from the middle outwards and with room to pass where there is any. */
class Posts {
  private readonly places = new Map<Area, { tiles: Spot[]; taken: number }>();

  constructor(private readonly zones: ReadonlyMap<string, LoadedZone>) {}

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
export function loadPeople(
  reader: Reader,
  { npcs, files }: NpcFiles,
  zones: Map<string, LoadedZone>,
  world: WorldSettings,
): PeopleIndex {
  const atlas = atlasOf(reader, zones);
  const [loader, posts] = [new TimetableLoader(reader, zones, atlas, world), new Posts(zones)];
  const census = {
    atlas,
    byId: new Map<string, Person>(),
    byKind: new Map<string, Person[]>(),
    byPlot: new Map<string, Person[]>(),
    byZone: new Map<string, Person[]>(),
  };
  const types = new Set([...files.values()].map((file) => file?.value.type));
  const kinds = [...npcs].filter(([, traits]) => isPerson(traits));
  const spawns = kinds.length > 0 ? takeSpawns(reader, zones, new Set(kinds.map(([kind]) => kind))) : undefined;
  const day = JSON.stringify([world.dayLength, world.startTime, world.startDay]);
  /** A key's problems are shown in the file that has it, which may be a type. */
  const reportIn =
    (kind: string, key: string, ...above: Path) =>
    (path: Path, message: string) => {
      let file = files.get(kind)!;
      while (!file.keys.includes(key) && file.value.type) file = files.get(file.value.type)!;
      reader.report(file.at([key, ...above, ...path]), message);
    };

  for (const [kind, traits] of kinds) {
    const { routine, routines, speed } = traits;
    const listed = spawns!.get(kind) ?? [];
    if (listed.length === 0 && (types.has(kind) || !routine)) continue;
    const patrolled = listed.find(({ spawn }) => spawn.patrol)?.zone;
    if (patrolled) {
      const problem = `a person does not walk the "patrol" of their spawn in ${patrolled}. Give their routine a "pass".`;
      reportIn(kind, routine ? "routine" : "unique")([], problem);
    }
    const { usual, others } = reader.remember(
      `timetables ${kind}`,
      [atlas, day, speed, JSON.stringify([routine, routines])],
      () => {
        const planned = Object.entries(routines).map(([stage, entries]) => [
          stage,
          loader.plan(entries, speed, reportIn(kind, "routines", stage)),
        ]);
        return {
          usual: routine && loader.plan(routine, speed, reportIn(kind, "routine")),
          others: new Map(planned.filter(([, timetable]) => timetable) as [string, Timetable][]),
        };
      },
    );
    const places = listed.flatMap((each) => Array.from({ length: each.spawn.count }, () => each));
    for (const [index, place] of (listed.length > 0 ? places : [undefined]).entries()) {
      const timetable = routine
        ? usual
        : reader.remember(`post ${kind} ${index}`, [atlas, day, place!.spawn], () => loader.standing(pointOf(place!)));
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
      census.byId.set(person.id, person);
      addTo(census.byKind, kind, person);
      if (others.size > 0) addTo(census.byPlot, plotKey(kind), person);
      for (const zone of new Set(timetables.flatMap(({ zones }) => [...zones]))) addTo(census.byZone, zone, person);
    }
  }
  return census;
}

const pointOf = ({ zone, spawn: { where } }: { zone: string; spawn: Spawn }): Point =>
  "tile" in where ? { zone, spot: where } : { zone, spot: where.middle()!, area: where };

function takeSpawns(reader: Reader, zones: Map<string, LoadedZone>, kinds: ReadonlySet<string>) {
  const taken = new Map<string, { zone: string; spawn: Spawn }[]>();
  for (const [id, zone] of zones) {
    const theirs = zone.spawns.filter(({ npc }) => kinds.has(npc));
    if (theirs.length === 0) continue;
    for (const spawn of theirs) addTo(taken, spawn.npc, { zone: id, spawn });
    const others = () => zone.spawns.filter(({ npc }) => !kinds.has(npc));
    zones.set(id, { ...zone, spawns: reader.remember(`spawns ${id}`, [zone.spawns, ...theirs], others) });
  }
  return taken;
}
