import { FileError } from "../../formats/files.js";
import { type Position, startOf } from "../../formats/problem.js";
import { inRanges, mapInSteps, type Steps } from "../../formats/steps.js";
import { blockedTilesInSteps, readTiledMapInSteps, type TiledMap } from "../../formats/tiled/index.js";
import type { Spawn } from "../../sim/core/creatures/spawner.js";
import { type ZoneDefinition, zoneKeys } from "../../sim/core/definitions.js";
import { Area } from "../../sim/core/space/area.js";
import { boxAround, nearest, overlap, type Spot } from "../../sim/core/space/geometry.js";
import type { Shape } from "../../sim/core/space/shape.js";
import { Terrain } from "../../sim/core/space/terrain.js";
import type { Parsed } from "../../sim/core/vocabulary.js";
import type { Reader } from "../reader.js";
import { suggest } from "../suggest.js";
import { type Placed, ZoneLayout } from "./layout.js";
import { MAX_NPCS_PER_ZONE, type ZoneFile } from "./schema.js";

const MAX_SMALL_AREA_TILES = 400;
const MAX_PLACES = 10_000;
const MAX_DOORS = 1000;
/** How many times over each list of `collisions` may cover the map. */
const MAX_COVERAGE = 8;

export interface LoadedZone extends ZoneDefinition, ZoneMap {}

/** A zone as far as its own files tell. Its doors lead nowhere yet. */
export interface BuiltZone {
  zone: Omit<LoadedZone, "doors">;
  layout: ZoneLayout;
  firstSpawnOf: Map<string, Placed>;
  isWhole: boolean;
}

const plainKeysOf = ({ value }: ZoneFile) =>
  Object.fromEntries(Object.entries(value).filter(([key]) => key in zoneKeys)) as Parsed<typeof zoneKeys>;

/** How each kind of NPC moves whose spawns and stops may be where nobody walks. */
export type Moves = ReadonlyMap<string, Shape["moves"]>;

export function* buildZone(
  reader: Reader,
  id: string,
  file: ZoneFile,
  zoneMap: ZoneMap,
  moves: Moves,
): Steps<BuiltZone> {
  const { map } = zoneMap;
  const { title = id, diagonals, collisions } = file.value;
  collisions.layers?.forEach((layer, index) => {
    if (map.layerNames.some((name) => name.toLowerCase() === layer.toLowerCase())) return;
    const advice = suggest(layer, map.layerNames, "Check its name in Tiled.");
    reader.report(file.at(["collisions", "layers", index]), `the map has no layer "${layer}". ${advice}`);
  });
  const blocked = yield* blockedTilesInSteps(map, collisions);
  const opaque = collisions.seeThrough.length > 0 ? new Uint8Array(blocked.length) : blocked;
  const terrain = new Terrain({ width: map.width, height: map.height, blocked, opaque, diagonals });
  const layout = new ZoneLayout(reader, file, map, terrain);
  yield* layout.read();
  function* paint(key: "block" | "open" | "seeThrough", tiles: Uint8Array, value: number): Steps {
    const areas = collisions[key].flatMap(
      (where, index) => layout.locate(where, ["collisions", key, index])?.area ?? [],
    );
    if (areas.reduce((total, { size }) => total + size, 0) > MAX_COVERAGE * tiles.length)
      reader.report(file.at(["collisions", key]), `these cover the map over ${MAX_COVERAGE} times. Use fewer.`);
    else
      for (const area of areas)
        for (const tile of area.tiles()) {
          tiles[tile] = value;
          if (tile % map.width === area.box.left) yield;
        }
  }
  yield* paint("block", blocked, 1);
  yield* paint("open", blocked, 0);
  opaque.set(blocked);
  yield* paint("seeThrough", opaque, 0);
  for (const each of new Set(["walk" as const, ...layout.spawns.map(({ npc }) => moves.get(npc) ?? "walk")]))
    yield* terrain.prepare({ size: 1, moves: each });

  if (layout.doors.splice(MAX_DOORS).length > 0)
    reader.report(file.at(["doors"]), `a zone may have ${MAX_DOORS} doors. Use fewer.`);
  yield* mapInSteps(layout.doors.entries(), ([index, door]) => {
    const middle = openSpot(reader, door, "door");
    const twin = middle && layout.doors.slice(0, index).find(({ area }) => area.has(middle));
    if (twin) reader.report(door.at(), `this door lies on the door "${twin.name}". Move one of them.`);
  });
  if (layout.places.size > MAX_PLACES)
    reader.report(file.at(["places"]), `a zone may have ${MAX_PLACES} places. Use fewer.`);
  const places = new Map([...layout.places].map(([key, { area }]) => [key, area]));
  const rooms = [...layout.places.values()].filter(({ isRoom }) => isRoom).sort((a, b) => a.area.size - b.area.size);
  const start = yield* startTiles(reader, layout, terrain, file);
  // The layout is kept for the next reload, which needs only its doors and places.
  const placedSpawns = layout.spawns.splice(0);
  const spawns = yield* spawnsOf(reader, placedSpawns, file, moves);
  const firstSpawnOf = new Map<string, Placed>();
  for (const spawn of placedSpawns) if (!firstSpawnOf.has(spawn.npc)) firstSpawnOf.set(spawn.npc, spawn);
  return {
    zone: {
      ...zoneMap,
      ...plainKeysOf(file),
      id,
      title,
      terrain,
      tileWidth: map.tileWidth,
      start,
      places,
      rooms,
      spawns,
    },
    layout,
    firstSpawnOf,
    isWhole: file.isWhole,
  };
}

function* startTiles(reader: Reader, { starts }: ZoneLayout, terrain: Terrain, file: ZoneFile): Steps<Spot[]> {
  if (starts.length > 0) return starts.flatMap((start) => openSpot(reader, start, "start tile") ?? []);
  const spot = yield* centralSpot(terrain);
  if (!spot) reader.report(file.at(["map"]), 'every tile of this map is blocked. Change it, or set "collisions".');
  return spot ? [spot] : [];
}

function* spawnsOf(reader: Reader, placed: ZoneLayout["spawns"], file: ZoneFile, movesOf: Moves): Steps<Spawn[]> {
  if (placed.reduce((total, { count }) => total + count, 0) > MAX_NPCS_PER_ZONE) {
    reader.report(file.at(["spawns"]), `a zone may have ${MAX_NPCS_PER_ZONE} NPCs. Move some to another zone.`);
    return [];
  }
  const wanted = new Map<string, number>();
  return yield* mapInSteps(placed, (given) => {
    const { npc, count, isSpread, respawn } = given;
    const moves = movesOf.get(npc) ?? "walk";
    const area = given.area.on(given.area.terrain.passableBy({ moves }));
    const spawn = { ...given, area };
    const where = isSpread ? areaWithRoom(reader, spawn, count) : openSpot(reader, spawn, "spawn");
    if (!where) return undefined;
    const region = "tile" in where ? area.terrain.regionOf(where.tile) : regionOfSmallArea(area);
    const key = moves + region;
    wanted.set(key, (wanted.get(key) ?? 0) + count);
    if (region > 0 && wanted.get(key)! > area.terrain.sizeOfRegion(region)) {
      reader.report(spawn.at(), "there are more NPCs here than open tiles. Spawn fewer.");
    }
    return { npc, where, count, respawn, patrol: routeOf(reader, spawn) };
  });
}

function routeOf(reader: Reader, { area, patrol }: ZoneLayout["spawns"][number]): Spot[] | undefined {
  const start = patrol && area.middle();
  return patrol?.flatMap((stop) => {
    const spot = openSpot(reader, { ...stop, area: stop.area.on(area.terrain) }, "stop");
    if (!spot || !start || area.terrain.areJoined(start.tile, spot.tile)) return spot ?? [];
    return reader.report(stop.at(), "there is no way from the spawn to this stop. Move one of them.") ?? [];
  });
}

function areaWithRoom(reader: Reader, { area, at }: Placed, count: number): Area | undefined {
  let open = 0;
  for (const _ of area.openSpots()) if (++open >= count) return area;
  return reader.report(
    at(),
    `this area has ${open} open tiles, too few for ${count} NPCs. Enlarge it, or spawn fewer.`,
  );
}

export function openSpot(reader: Reader, { area, at }: Placed, what: string): Spot | undefined {
  const spot = area.middle();
  if (spot) return spot;
  const { left, top } = area.box;
  const corner = { x: left, y: top };
  const around = new Area(area.terrain, overlap(boxAround(corner, corner, 8), area.terrain.bounds));
  const open = nearest(corner, around.openSpots());
  const advice = open ? `[${open.x}, ${open.y}] is open.` : "Move it.";
  return reader.report(at(), `this ${what} is on a blocked tile, [${left}, ${top}]. ${advice}`);
}

/** The one region that a small area lies in. It is 0 for any other area, whose NPCs wait if they find no room. */
function regionOfSmallArea(area: Area): number {
  const { left, top, right, bottom } = area.box;
  if ((right - left + 1) * (bottom - top + 1) > MAX_SMALL_AREA_TILES) return 0;
  const [only = 0, ...others] = new Set([...area.openSpots()].map(({ tile }) => area.terrain.regionOf(tile)));
  return others.length === 0 ? only : 0;
}

/** The tile nearest the middle of the map, in the largest region. */
function* centralSpot(terrain: Terrain): Steps<Spot | undefined> {
  let largest = 1;
  for (let region = 2; terrain.sizeOfRegion(region) > 0; region++) {
    if (terrain.sizeOfRegion(region) > terrain.sizeOfRegion(largest)) largest = region;
  }
  function* spots(start: number, end: number) {
    for (let tile = start; tile < end; tile++) if (terrain.regionOf(tile) === largest) yield terrain.spot(tile);
  }
  const middle = { x: terrain.width / 2, y: terrain.height / 2 };
  const candidates: Spot[] = [];
  yield* inRanges(terrain.blocked.length, (start, end) => {
    const spot = nearest(middle, spots(start, end));
    if (spot) candidates.push(spot);
  });
  return nearest(middle, candidates);
}

export const IMAGE = /\.(png|jpe?g|gif|webp|bmp)$/i;

export interface ZoneMap {
  map: TiledMap;
  /** The file of each tileset's image, where there is one that may be served. */
  images: (string | undefined)[];
}

/** Reads the map that a zone file names, and finds its images. */
export function* loadZoneMap(reader: Reader, zoneFile: string, zone: ZoneFile) {
  const find = (from: string, reference: string, at: () => Position, otherwise?: string) => {
    try {
      const file = reader.folder.resolve(from, reference);
      reader.folder.realFile(file);
      return file;
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      return reader.report(at(), `${error.message} ${otherwise ?? ""}`.trim(), otherwise ? "warning" : "error");
    }
  };

  const file = find(zoneFile, zone.value.map, () => zone.at(["map"]));
  if (!file) return undefined;
  const { map, problems } = yield* readTiledMapInSteps(file, reader.folder);
  reader.problems.push(...problems);
  if (!map) return undefined;

  const images = map.tilesets.map(({ image }) =>
    image && IMAGE.test(image.source) && !reader.catalog.hasOwnArt
      ? find(image.from, image.source, () => startOf(image.from), "Until then, browsers draw plain tiles.")
      : undefined,
  );
  return { map, images } satisfies ZoneMap;
}
