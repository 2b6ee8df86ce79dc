import type { Definitions } from "../../sim/core/definitions.js";
import { looseKey } from "../../sim/core/vocabulary.js";
import type { Catalog } from "../catalog.js";
import { suggest } from "../suggest.js";

/** Every zone that has `place` or `zone/place`, with an open tile in it. */
export function findPlace(
  where: string,
  zones: Definitions["zones"],
  catalog: Catalog,
  complain: (message: string) => void,
) {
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
