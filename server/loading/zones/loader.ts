import { eachInSteps, mapInSteps, type Steps } from "../../formats/steps.js";
import type { Door } from "../../sim/core/definitions.js";
import { looseKey } from "../../sim/core/vocabulary.js";
import type { Entry } from "../catalog.js";
import type { Reader } from "../reader.js";
import { suggest } from "../suggest.js";
import { type BuiltZone, buildZone, type LoadedZone, loadZoneMap, type Moves, openSpot } from "./builder.js";
import type { ZoneLayout } from "./layout.js";
import { type ZoneFile, zoneSchema } from "./schema.js";

export type { LoadedZone };

/** Reads every zone, and then checks what each needs of the rest of the world. */
export class ZoneLoader {
  readonly zones = new Map<string, LoadedZone>();
  readonly files = new Map<string, ZoneFile>();
  private readonly built = new Map<string, BuiltZone>();

  constructor(
    private readonly reader: Reader,
    private readonly moves: Moves,
  ) {}

  *loadAll(typesOnly: ReadonlySet<string>): Steps {
    const { reader } = this;
    yield* eachInSteps(reader.catalog.entries("zones"), (entry) => this.load(entry));
    for (const [id, { zone, layout, firstSpawnOf }] of this.built) {
      const doors = yield* mapInSteps(layout.doors, (door) => this.link(door));
      this.zones.set(id, { ...zone, doors });
      for (const [npc, { at }] of firstSpawnOf) {
        if (typesOnly.has(npc)) reader.report(at(), `"${npc}" is only a type. Give it a name, or spawn another NPC.`);
      }
    }
  }

  findPlace(where: string, complain: (message: string) => void) {
    const { zones } = this;
    const { catalog } = this.reader;
    const [place = "", zoneName] = where.split("/").reverse();
    const id = zoneName === undefined ? undefined : catalog.resolve(["zones"], zoneName);
    const meant = zoneName === undefined ? [...zones.values()] : [zones.get(id ?? "") ?? []].flat();
    const key = looseKey(place);
    const found = meant.filter(({ places }) => places.get(key)?.middle());
    if (zoneName !== undefined && id === undefined) complain(catalog.explainUnknown(["zones"], zoneName));
    else if (meant.length > 0 && found.length === 0) {
      const known = meant.flatMap(({ places }) => [...places.keys()]);
      complain(`there is no open place "${where}". ${suggest(place, known, 'Add it to "places".')}`);
    }
    const name = found[0]?.rooms.find(({ name }) => looseKey(name) === key)?.name ?? place;
    return { zones: found, key, name };
  }

  private *load({ id, file: path }: Entry): Steps {
    const { reader, moves } = this;
    const file = yield* reader.read(path, zoneSchema);
    if (!file) return;
    this.files.set(id, file);
    const map = yield* reader.rememberSteps(`map ${id}`, [path, file.value.map], () => loadZoneMap(reader, path, file));
    const inputs = [file, map, JSON.stringify([...moves])];
    const built =
      map &&
      (yield* reader.rememberSteps(`zone ${id}`, inputs, function* () {
        yield* reader.hold(file);
        return yield* buildZone(reader, id, file, map, moves);
      }));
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
