import type { z } from "zod";
import { blockedTiles } from "../formats/tiled/index.js";
import type { Spawn } from "../sim/body/spawner.js";
import type { Door } from "../sim/commands/doors.js";
import type { ZoneDefinition } from "../sim/content.js";
import { looseKey } from "../sim/kernel/vocabulary.js";
import { Area } from "../sim/space/area.js";
import { boxAround, nearest, overlap, type Spot } from "../sim/space/geometry.js";
import { Terrain } from "../sim/space/terrain.js";
import type { Entry } from "./catalog.js";
import type { NpcFiles } from "./npcs.js";
import type { Checked, Reader } from "./reader.js";
import { MAX_NPCS_PER_ZONE, zoneSchema } from "./zone-file.js";
import { type Placed, ZoneLayout } from "./zone-layout.js";
import { loadZoneMap, type ZoneMap } from "./zone-map.js";

export interface LoadedZone extends ZoneDefinition, ZoneMap {
  title: string;
}

const MAX_PEN_TILES = 400;

type ZoneFile = Checked<z.output<typeof zoneSchema>>;

/** Reads every zone, and then joins their doors. */
export class ZoneLoader {
  readonly zones = new Map<string, LoadedZone>();
  private readonly layouts = new Map<string, { layout: ZoneLayout; isWhole: boolean }>();

  constructor(
    private readonly reader: Reader,
    private readonly npcFiles: NpcFiles,
    private readonly usualRespawn: number,
  ) {
    for (const entry of reader.catalog.entries("zones")) this.load(entry);
    for (const [id, { layout }] of this.layouts)
      this.zones.get(id)!.doors = layout.doors.flatMap(
        (door, index) => this.link(door, layout.doors.slice(0, index)) ?? [],
      );
  }

  private load({ id, file: path }: Entry): void {
    const file = this.reader.read(path, zoneSchema);
    const loaded = file && loadZoneMap(this.reader, path, file);
    if (!file || !loaded) return;
    const { map } = loaded;
    const { title = id, view, diagonals, collisions } = file.value;
    const blocked = blockedTiles(map, collisions);
    const opaque = collisions.seeThrough.length > 0 ? new Uint8Array(blocked.length) : blocked;
    const terrain = new Terrain({ width: map.width, height: map.height, blocked, opaque, diagonals });
    const layout = new ZoneLayout(this.reader, file, map, terrain);
    const paint = (key: "block" | "open" | "seeThrough", tiles: Uint8Array, value: number) => {
      for (const [index, where] of collisions[key].entries()) {
        for (const tile of layout.locate(where, ["collisions", key, index])?.area.tiles() ?? []) tiles[tile] = value;
      }
    };
    paint("block", blocked, 1);
    paint("open", blocked, 0);
    opaque.set(blocked);
    paint("seeThrough", opaque, 0);

    const places = new Map([...layout.places].map(([key, { area }]) => [key, area]));
    const start = this.startTiles(layout, terrain, file);
    const spawns = this.spawns(layout, file);
    this.layouts.set(id, { layout, isWhole: file.isWhole });
    this.zones.set(id, {
      ...loaded,
      id,
      title,
      terrain,
      tileWidth: map.tileWidth,
      view,
      start,
      places,
      doors: [],
      spawns,
    });
  }

  private startTiles({ starts }: ZoneLayout, terrain: Terrain, file: ZoneFile): Spot[] {
    if (starts.length > 0) return starts.flatMap((start) => this.openSpot(start, "start tile") ?? []);
    const spot = heartOf(terrain);
    if (!spot)
      this.reader.report(file.at(["map"]), 'every tile of this map is blocked. Change it, or set "collisions".');
    return spot ? [spot] : [];
  }

  private spawns(layout: ZoneLayout, file: ZoneFile): Spawn[] {
    const { npcs, typesOnly } = this.npcFiles;
    if (layout.spawns.reduce((total, { count }) => total + count, 0) > MAX_NPCS_PER_ZONE) {
      this.reader.report(file.at(["spawns"]), `a zone may have ${MAX_NPCS_PER_ZONE} NPCs. Move some to another zone.`);
      return [];
    }
    const wanted = new Map<number, number>();
    return layout.spawns.flatMap((spawn) => {
      const { npc, area, count, isSpread } = spawn;
      if (typesOnly.has(npc))
        this.reader.report(spawn.at(), `"${npc}" is only a type. Give it a name, or spawn another NPC.`);
      const where = isSpread ? this.roomyArea(spawn, count) : this.openSpot(spawn, "spawn")?.tile;
      if (where === undefined) return [];
      const region = typeof where === "number" ? area.terrain.regionOf(where) : regionOfPen(area);
      wanted.set(region, (wanted.get(region) ?? 0) + count);
      if (region > 0 && wanted.get(region)! > area.terrain.sizeOfRegion(region)) {
        this.reader.report(spawn.at(), "there are more NPCs here than open tiles. Spawn fewer.");
      }
      const respawn = spawn.respawn ?? (npcs.get(npc)?.shouldRespawn === false ? false : this.usualRespawn);
      return { npc, where, count, respawn, patrol: this.route(spawn) };
    });
  }

  private route({ area, patrol }: ZoneLayout["spawns"][number]): Spot[] | undefined {
    const start = patrol && area.middle();
    return patrol?.flatMap((stop) => {
      const spot = this.openSpot(stop, "stop");
      if (!spot || !start || area.terrain.areJoined(start.tile, spot.tile)) return spot ?? [];
      return this.reader.report(stop.at(), "there is no way from the spawn to this stop. Move one of them.") ?? [];
    });
  }

  private roomyArea({ area, at }: Placed, count: number): Area | undefined {
    let open = 0;
    for (const _ of area.openSpots()) if (++open >= count) return area;
    return this.reader.report(
      at(),
      `this area has ${open} open tiles, too few for ${count} NPCs. Enlarge it, or spawn fewer.`,
    );
  }

  private openSpot({ area, at }: Placed, what: string): Spot | undefined {
    const spot = area.middle();
    if (spot) return spot;
    const { left, top } = area.box;
    const corner = { x: left, y: top };
    const around = new Area(area.terrain, overlap(boxAround(corner, corner, 8), area.terrain.bounds));
    const open = nearest(corner, around.openSpots());
    const advice = open ? `[${open.x}, ${open.y}] is open.` : "Move it.";
    return this.reader.report(at(), `this ${what} is on a blocked tile, [${left}, ${top}]. ${advice}`);
  }

  private link(door: ZoneLayout["doors"][number], others: ZoneLayout["doors"]): Door | undefined {
    const { catalog } = this.reader;
    const [zoneName = "", ...rest] = door.to.split("/");
    const placeName = rest.join("/");
    const middle = this.openSpot(door, "door");
    const twin = middle && others.find(({ area }) => area.has(middle));
    if (twin) this.reader.report(door.at(), `this door lies on the door "${twin.name}". Move one of them.`);
    const zone = catalog.resolve(["zones"], zoneName);
    if (zone === undefined) return this.reader.report(door.toAt(), catalog.explainUnknown(["zones"], zoneName));
    const beyond = this.layouts.get(zone);
    if (!beyond?.isWhole) return undefined;
    const place = beyond.layout.places.get(looseKey(placeName));
    if (placeName && !place)
      return this.reader.report(door.toAt(), `in ${zone}, ${beyond.layout.explainUnknown(placeName)}`);
    const spot = place
      ? this.openSpot({ area: place.area, at: door.toAt }, "destination")
      : this.zones.get(zone)!.start[0];
    return spot && { name: door.name, area: door.area, to: { zone, x: spot.x, y: spot.y } };
  }
}

/** The one region that a small area lies in. It is 0 for any other area, whose NPCs wait if they find no room. */
function regionOfPen(area: Area): number {
  const { left, top, right, bottom } = area.box;
  if ((right - left + 1) * (bottom - top + 1) > MAX_PEN_TILES) return 0;
  const [only = 0, ...others] = new Set([...area.openSpots()].map(({ tile }) => area.terrain.regionOf(tile)));
  return others.length === 0 ? only : 0;
}

/** The tile nearest the middle of the map, in the largest region. */
function heartOf(terrain: Terrain): Spot | undefined {
  let largest = 1;
  for (let region = 2; terrain.sizeOfRegion(region) > 0; region++) {
    if (terrain.sizeOfRegion(region) > terrain.sizeOfRegion(largest)) largest = region;
  }
  function* spots() {
    for (let tile = 0; tile < terrain.blocked.length; tile++)
      if (terrain.regionOf(tile) === largest) yield terrain.spot(tile);
  }
  return nearest({ x: terrain.width / 2, y: terrain.height / 2 }, spots());
}
