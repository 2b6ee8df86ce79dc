import type { z } from "zod";
import { FileError } from "../formats/files.js";
import { type Position, startOf } from "../formats/problem.js";
import { readTiledMap, type TiledMap } from "../formats/tiled/index.js";
import type { Checked, Reader } from "./reader.js";
import type { zoneSchema } from "./zones/schema.js";

export const IMAGE = /\.(png|jpe?g|gif|webp|bmp)$/i;

export interface ZoneMap {
  map: TiledMap;
  /** The file of each tileset's image, where there is one that may be served. */
  images: (string | undefined)[];
}

/** Reads the map that a zone file names, and finds its images. */
export function loadZoneMap(reader: Reader, zoneFile: string, zone: Checked<z.output<typeof zoneSchema>>) {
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
  const { map, problems } = readTiledMap(file, reader.folder);
  reader.problems.push(...problems);
  if (!map) return undefined;

  const images = map.tilesets.map(({ image }) =>
    image && IMAGE.test(image.source)
      ? find(image.from, image.source, () => startOf(image.from), "Until then, browsers draw plain tiles.")
      : undefined,
  );
  return { map, images } satisfies ZoneMap;
}
