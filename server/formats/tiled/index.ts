import type { Files } from "../files.js";
import type { Problem } from "../problem.js";
import { Report } from "../report.js";
import type { TiledMap } from "./map.js";
import { readMap } from "./read-map.js";

export { blockedTiles } from "./blocked.js";
export { coveredTiles } from "./coverage.js";
export { TILED_LIMITS } from "./limits.js";
export type { MapObject, TiledMap } from "./map.js";

/** Reads a JSON or TMX map with its tilesets and templates. There is a map unless there is an error. */
export function readTiledMap(file: string, files: Files): { map?: TiledMap; problems: Problem[] } {
  const { result: map, problems } = Report.collect((report) => readMap(file, files, report));
  return map ? { map, problems } : { problems };
}
