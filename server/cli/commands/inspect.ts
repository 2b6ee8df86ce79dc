import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { readLpml } from "../../formats/lpml/index.js";
import { formatProblem } from "../../formats/problem.js";
import { blockedTiles, coveredTiles, readTiledMap, type TiledMap } from "../../formats/tiled/index.js";
import { Folder } from "../../loading/folder.js";
import { ContentError } from "../../loading/load-content.js";
import { contentFolderOf } from "../content.js";

/** Tiled and LPML share the `.json` extension. Only a map has both of these keys. */
function isMap(file: string): boolean {
  if (!/\.json$/i.test(file)) return /\.(tmx|tmj|xml)$/i.test(file);
  const text = existsSync(file) ? readFileSync(file, "latin1") : "";
  return /"layers"\s*:/.test(text) && /"tilewidth"\s*:/.test(text);
}

function summarise(map: TiledMap) {
  const { width, height, tileWidth, tileHeight, orientation } = map;
  const pointOf = (tile: number) => [tile % width, Math.floor(tile / width)];
  const blocked: number[][] = [];
  for (const [tile, isBlocked] of blockedTiles(map).entries()) if (isBlocked) blocked.push(pointOf(tile));
  const objects = map.objects.map((object) => ({
    name: object.name,
    class: object.class,
    at: coveredTiles(map, object).slice(0, 1).map(pointOf)[0],
    properties: Object.fromEntries(object.properties),
  }));
  const tilesets = map.tilesets.map(({ name }) => name);
  return { width, height, tileWidth, tileHeight, orientation, layers: map.layerNames, tilesets, objects, blocked };
}

export function inspect(file: string, { root = contentFolderOf(file) }: { root?: string }): void {
  if (isMap(file)) {
    // With no content folder there is nothing to stay inside, and only tilesets and templates are read.
    const { map, problems } = readTiledMap(file, new Folder(root ?? path.parse(path.resolve(file)).root));
    if (!map) throw new ContentError(problems);
    for (const warning of problems) console.error(formatProblem(warning));
    console.log(JSON.stringify(summarise(map)));
  } else {
    const { document, problems } = readLpml(file, new Folder(root ?? path.dirname(file)));
    if (!document) throw new ContentError(problems);
    for (const warning of problems) console.error(formatProblem(warning));
    console.log(JSON.stringify(document.value, null, 2));
  }
}
