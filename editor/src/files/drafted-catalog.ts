import type { Catalog, Json } from "../../../server/protocol/editor.js";
import { asObject } from "../json.js";
import type { WorkingCopy } from "./working-copy.js";

const keysAt = (value: Json | undefined, key: string) => Object.keys(asObject(asObject(value)[key]));

/** What unsaved files add to the catalog, or take from it. It changes far less often than they do. */
export function namesIn(copies: WorkingCopy[]) {
  const difference = ({ saved, value = saved.value }: WorkingCopy, key: string) => ({
    before: keysAt(saved.value, key),
    after: keysAt(value, key),
  });
  return {
    files: copies.filter(({ isNew }) => isNew).map(({ saved: { file, kind, id } }) => ({ file, kind, id })),
    zones: copies
      .filter(({ saved }) => saved.kind === "zone")
      .map((copy) => ({ id: copy.saved.id, places: difference(copy, "places"), doors: difference(copy, "doors") })),
    coined: copies.flatMap(({ preview }) => Object.entries(preview.coined ?? {})),
  };
}

/** The catalog as it would be after Save all. */
export function withNames(catalog: Catalog, names: ReturnType<typeof namesIn>): Catalog {
  const listed = new Set(catalog.files.map(({ file }) => file));
  const [zones, coined] = [{ ...catalog.zones }, { ...catalog.coined }];
  for (const zone of names.zones) {
    // The others are drawn in the map.
    const current = (sort: "places" | "doors") => {
      const others = catalog.zones[zone.id]?.[sort].filter((name) => !zone[sort].before.includes(name)) ?? [];
      return [...new Set([...others, ...zone[sort].after])];
    };
    zones[zone.id] = { places: current("places"), doors: current("doors") };
  }
  for (const [sort, used] of names.coined) coined[sort] = [...new Set([...(coined[sort] ?? []), ...used])].sort();
  return {
    ...catalog,
    files: [...catalog.files, ...names.files.filter(({ file }) => !listed.has(file))],
    zones,
    coined,
  };
}
