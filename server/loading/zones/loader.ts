import type { z } from "zod";
import type { Door } from "../../sim/core/definitions.js";
import { looseKey } from "../../sim/core/vocabulary.js";
import type { Entry } from "../catalog.js";
import type { Checked, Reader } from "../reader.js";
import type { ReadScript, ScriptLoader } from "../scripts/loader.js";
import { loadZoneMap } from "../zone-map.js";
import { type BuiltZone, buildZone, type LoadedZone, openSpot } from "./builder.js";
import type { ZoneLayout } from "./layout.js";
import { zoneSchema } from "./schema.js";

export type { LoadedZone };

/** Reads every zone, and then checks what each needs of the rest of the world. */
export class ZoneLoader {
  readonly zones = new Map<string, LoadedZone>();
  readonly files = new Map<string, Checked<z.output<typeof zoneSchema>>>();
  readonly zoneScripts = new Map<string, readonly ReadScript[]>();
  readonly placeScripts = new Map<string, readonly ReadScript[]>();
  private readonly built = new Map<string, BuiltZone>();

  constructor(
    private readonly reader: Reader,
    typesOnly: ReadonlySet<string>,
    private readonly scripts: ScriptLoader,
  ) {
    for (const entry of reader.catalog.entries("zones")) this.load(entry);
    for (const [id, { zone, layout, firstSpawnOf }] of this.built) {
      const doors = layout.doors.flatMap((door) => this.link(door) ?? []);
      this.zones.set(id, { ...zone, doors });
      for (const [npc, { at }] of firstSpawnOf) {
        if (typesOnly.has(npc)) reader.report(at(), `"${npc}" is only a type. Give it a name, or spawn another NPC.`);
      }
    }
  }

  private load({ id, file: path }: Entry): void {
    const { reader } = this;
    const file = reader.read(path, zoneSchema);
    if (!file) return;
    this.files.set(id, file);
    const { map: mapName, actions, places } = file.value;
    const own = this.scripts.read(`zones/${id}`, "zone", file, ["actions"], actions);
    if (own.length > 0) this.zoneScripts.set(id, own);
    for (const [name, { actions }] of Object.entries(places)) {
      const key = `${id}/${looseKey(name)}`;
      const scripts = this.scripts.read(`places/${key}`, "place", file, ["places", name, "actions"], actions);
      if (scripts.length > 0) this.placeScripts.set(key, scripts);
    }

    const map = reader.remember(`map ${id}`, [path, mapName], () => loadZoneMap(reader, path, file));
    const built = map && reader.remember(`zone ${id}`, [file, map], () => buildZone(reader, id, file, map));
    if (built) this.built.set(id, built);
  }

  private link(door: ZoneLayout["doors"][number]): Door | undefined {
    const { reader } = this;
    const [zoneName = "", ...rest] = door.to.split("/");
    const placeName = rest.join("/");
    const zone = reader.catalog.resolve(["zones"], zoneName);
    if (zone === undefined) return reader.report(door.toAt(), reader.catalog.explainUnknown(["zones"], zoneName));
    const beyond = this.built.get(zone);
    if (!beyond?.isWhole) return undefined;
    const place = beyond.layout.places.get(looseKey(placeName));
    if (placeName && !place)
      return reader.report(door.toAt(), `in ${zone}, ${beyond.layout.explainUnknown(placeName)}`);
    const spot = place ? openSpot(reader, { area: place.area, at: door.toAt }, "destination") : beyond.zone.start[0];
    return spot && { name: door.name, area: door.area, to: { zone, x: spot.x, y: spot.y } };
  }
}
