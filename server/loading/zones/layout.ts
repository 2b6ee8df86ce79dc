import { z } from "zod";
import type { Position } from "../../formats/problem.js";
import { mapInSteps, type Steps } from "../../formats/steps.js";
import { coveredTiles, type MapObject, type TiledMap } from "../../formats/tiled/index.js";
import type { Path } from "../../sim/core/load.js";
import { Area } from "../../sim/core/space/area.js";
import type { Terrain } from "../../sim/core/space/terrain.js";
import { looseKey } from "../../sim/core/vocabulary.js";
import type { Reader } from "../reader.js";
import { suggest } from "../suggest.js";
import { doorKeys, spawnKeys, type Where, type ZoneFile } from "./schema.js";

const drawnDoor = z.strictObject(doorKeys);
const drawnSpawn = z.strictObject(spawnKeys);

/** Positions are worked out only for a problem. */
type Locator = () => Position;

export interface Placed {
  area: Area;
  at: Locator;
}

/** The places, doors, spawns and start tiles of a zone, from its file and from the objects drawn on its map. */
export class ZoneLayout {
  /** Doors are places too, but not rooms. */
  readonly places = new Map<string, Placed & { name: string; isRoom: boolean }>();
  starts: Placed[] = [];
  readonly doors: (Placed & { name: string; to: string; toAt: Locator })[] = [];
  readonly spawns: (Placed & z.output<typeof drawnSpawn> & { isSpread: boolean; patrol?: Placed[] })[] = [];

  constructor(
    private readonly reader: Reader,
    private readonly file: ZoneFile,
    private readonly map: TiledMap,
    private readonly terrain: Terrain,
  ) {}

  /** It is empty until this has run. */
  *read(): Steps {
    const { file, map } = this;
    yield* mapInSteps(map.objects, (object) => this.addDrawn(object));
    const { places, doors, start, spawns } = file.value;
    for (const [name, { at }] of Object.entries(places)) {
      const placed = this.locate(at ?? name, ["places", name]);
      if (at) this.addPlace(name, placed, true);
      yield;
    }
    for (const [name, { at, to }] of Object.entries(doors)) {
      const placed = this.locate(at, ["doors", name, "at"]);
      if (typeof at !== "string" || looseKey(at) !== looseKey(name)) this.addPlace(name, placed, false);
      if (placed) this.doors.push({ ...placed, name, to, toAt: () => file.at(["doors", name, "to"]) });
    }
    // The zone file's start tiles replace any that are drawn.
    if (start.length > 0) this.starts = start.flatMap((tile, index) => this.locate(tile, ["start", index]) ?? []);
    yield* mapInSteps(spawns.entries(), ([index, { at, area, npc, count, respawn, patrol: stops }]) => {
      const patrol = stops?.flatMap((stop, step) => this.locate(stop, ["spawns", index, "patrol", step]) ?? []);
      const placed = this.locate(at ?? area!, ["spawns", index, at ? "at" : "area"]);
      if (placed) this.spawns.push({ area: placed.area, at: placed.at, npc, count, respawn, patrol, isSpread: !at });
    });
  }

  locate(where: Where, path: Path): Placed | undefined {
    const at = () => this.file.at(path);
    if (typeof where === "string") {
      const place = this.places.get(looseKey(where));
      if (place) return { area: place.area, at };
      // If the file has other errors, the place may be among what was lost to them.
      return this.file.isWhole ? this.reader.report(at(), this.explainUnknown(where)) : undefined;
    }
    const { width, height } = this.terrain;
    const [left, top, across = 1, down = 1] = where;
    if (left + across <= width && top + down <= height) {
      return { area: new Area(this.terrain, { left, top, right: left + across - 1, bottom: top + down - 1 }), at };
    }
    const advice = `Keep x from 0 to ${width - 1} and y from 0 to ${height - 1}.`;
    return this.reader.report(at(), `[${where.join(", ")}] goes outside the map. ${advice}`);
  }

  explainUnknown(place: string): string {
    const names = [...this.places.values()].map(({ name }) => name);
    return `there is no place "${place}". ${suggest(place, names, 'Add it to "places", or draw it in Tiled.')}`;
  }

  private addPlace(name: string, placed: Placed | undefined, isRoom: boolean): void {
    if (!placed) return;
    const twin = this.places.get(looseKey(name))?.at();
    if (twin)
      this.reader.report(placed.at(), `"${name}" also names a place or door at ${twin.file}:${twin.line}. Rename one.`);
    else this.places.set(looseKey(name), { ...placed, name, isRoom });
  }

  private addDrawn(object: MapObject): void {
    const role = looseKey(object.class);
    if (!["place", "start", "door", "spawn"].includes(role)) return;
    const at = () => object.position;
    const { name } = object;
    const tiles = coveredTiles(this.map, object);
    // Maps made for other games use these classes too, so what is not ours is only pointed out.
    const lack = tiles.length === 0 ? "lies outside the map. Move it" : missingPart(role, object);
    if (lack) {
      this.reader.report(at(), `this ${role} object is ignored, because it ${lack}.`, "warning");
      return;
    }
    const placed = { area: Area.ofTiles(this.terrain, tiles), at };
    if (role === "start") this.starts.push(placed);
    else if (role === "spawn") {
      const spawn = this.readProperties(object, drawnSpawn);
      if (spawn) this.spawns.push({ ...placed, ...spawn, isSpread: tiles.length > 1 });
    } else {
      if (name) this.addPlace(name, placed, role === "place");
      const door = role === "door" && this.readProperties(object, drawnDoor);
      if (door) this.doors.push({ ...placed, name, to: door.to, toAt: at });
    }
  }

  /** A new property in Tiled is text unless its type is changed, so text that spells a number or `false` is one. */
  private readProperties<Schema extends z.ZodObject>(object: MapObject, schema: Schema) {
    const typed = (value: unknown) =>
      /^((0|[1-9]\d*)(\.\d+)?|false)$/.test(`${value}`) ? JSON.parse(`${value}`) : value;
    const entries = [...object.properties].filter(([name]) => Object.hasOwn(schema.shape, name));
    const value = Object.fromEntries(entries.map(([name, given]) => [name, name === "to" ? given : typed(given)]));
    return this.reader.check({ value, positionOf: () => object.position }, schema)?.value;
  }
}

function missingPart(role: string, { name, properties }: MapObject): string | undefined {
  if (role === "place" && !name) return "has no name. Give it one";
  const needed = { door: "to", spawn: "npc" }[role];
  return needed && !properties.has(needed) ? `has no property "${needed}". Add one, or change its class` : undefined;
}
