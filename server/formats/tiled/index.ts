import { z } from "zod";
import type { Files } from "../files.js";
import type { Problem } from "../problem.js";
import { quoted, Report } from "../report.js";
import { atOnce, eachInSteps, mapInSteps, type Steps } from "../steps.js";
import type { Size } from "./cells.js";
import { type Area, assemble, boundsOf, chunkReader, isSameArea, isTooLarge, SIZE_RULE } from "./chunks.js";
import { workOf } from "./coverage.js";
import { Documents } from "./documents.js";
import { type MapBudget, mapBudget } from "./limits.js";
import type { Layer, TiledMap, TileLayer } from "./map.js";
import { objectReader } from "./objects.js";
import { flag, measure, type Part, positiveCount, readProperties, record, text, wholeNumber } from "./part.js";
import { tilesetReader } from "./tilesets.js";

const headerSchema = record({ tilewidth: positiveCount, tileheight: positiveCount, infinite: flag.default(false) });
const side = wholeNumber(1, Number.MAX_SAFE_INTEGER, "a whole number of tiles, 1 or more");
const sizeSchema = record({ width: side, height: side });

function* readMap(file: string, files: Files, report: Report): Steps<TiledMap | undefined> {
  const budget = mapBudget(report);
  const documents = new Documents(files, report, budget);
  const root = yield* documents.open(file, "map");
  if (!root) return undefined;
  if (!root.at("layers").exists)
    return root.error("This is not a Tiled map: it has no layers. Name a map that Tiled has saved.");

  const header = root.parse(headerSchema);
  const orientation = readOrientation(root.at("orientation"));
  const properties = readProperties(root.at("properties"));
  const readTileset = tilesetReader(documents);
  const tilesets = yield* eachInSteps(root.at("tilesets").items(), readTileset);
  tilesets.sort((a, b) => a.firstGid - b.firstGid);
  const layers = yield* readLayers(root);
  const ofType = (wanted: FoundLayer["type"]) => layers.filter(({ type }) => type === wanted);
  const grid = yield* readGrid(root, ofType("tilelayer"), budget);
  const readObject = objectReader(documents, budget, tilesets, readTileset);
  const groups = yield* eachInSteps(ofType("objectgroup"), ({ layer, part }) =>
    eachInSteps(part.at("objects").items(), (object) => readObject(object, layer)),
  );
  const objects = groups.flat();
  if (!header || !orientation || !grid) return undefined;

  const { x, y, width, height } = grid.area;
  const map: TiledMap = {
    width,
    height,
    tileWidth: header.tilewidth,
    tileHeight: header.tileheight,
    orientation,
    origin: { x, y },
    properties,
    layerNames: layers.map(({ layer }) => layer.name),
    tilesets,
    tileLayers: grid.tileLayers,
    objects,
  };
  yield* mapInSteps(objects, (object) => budget.spend("objectWork", workOf(map, object.shape), () => object.position));
  return map;
}

function readOrientation(part: Part): TiledMap["orientation"] | undefined {
  const orientation = part.parse(text.default("orthogonal"));
  if (orientation === undefined || orientation === "orthogonal" || orientation === "isometric") return orientation;
  const cause = `The orientation ${quoted(orientation)} has no square grid.`;
  return part.error(`${cause} Set it to orthogonal or isometric in the map's properties.`);
}

function readSize(root: Part): Size | undefined {
  const size = root.parse(sizeSchema);
  if (!size || !isTooLarge(size)) return size;
  return root.at("width").error(`The map is ${size.width} × ${size.height}. ${SIZE_RULE} Split it into zones.`);
}

function* readGrid(
  root: Part,
  found: FoundLayer[],
  budget: MapBudget,
): Steps<{ area: Area; tileLayers: TileLayer[] } | undefined> {
  const isInfinite = root.at("infinite").value === true;
  const size = isInfinite ? undefined : readSize(root);
  if (!isInfinite && !size) return undefined;
  const readChunks = chunkReader(size, budget);
  const layers = yield* eachInSteps(found, function* (each) {
    return { ...each, chunks: yield* readChunks(each.part) };
  });
  const area = size ? { x: 0, y: 0, ...size } : yield* boundsOf(layers.flatMap(({ chunks }) => chunks));
  if (!area) return undefined;

  // A layer is as large as the map once it is assembled, however few cells its chunks had.
  for (const { chunks, part } of layers) {
    const charged = chunks.reduce((cells, { gids }) => cells + gids.length, 0);
    budget.spend("cells", Math.max(0, area.width * area.height - charged), () => part.position);
    if (size && chunks.some((chunk) => !isSameArea(chunk, area))) {
      part.warn(`This layer does not match the map's size of ${area.width} × ${area.height}. Resize the map in Tiled.`);
    }
  }
  const tileLayers = yield* mapInSteps(layers, ({ layer, chunks }) => ({ ...layer, gids: assemble(chunks, area) }));
  return { area, tileLayers };
}

const TYPES = ["tilelayer", "objectgroup", "imagelayer", "group"] as const;

const layerSchema = record({
  type: z.enum(TYPES, `one of ${TYPES.join(", ")}`),
  name: text.default(""),
  visible: flag.default(true),
  opacity: measure.default(1),
});

interface FoundLayer {
  type: (typeof TYPES)[number];
  layer: Layer;
  part: Part;
}

/** Every layer and group below `parent`, in drawing order. */
function* readLayers(parent: Part, group?: Layer, found: FoundLayer[] = []): Steps<FoundLayer[]> {
  for (const part of parent.at("layers").items()) {
    const fields = part.parse(layerSchema);
    const properties = readProperties(part.at("properties"));
    if (!fields) continue;
    const { type, name } = fields;
    const visible = fields.visible && (group?.visible ?? true);
    const layer = { name, properties, visible, opacity: fields.opacity * (group?.opacity ?? 1), group };
    found.push({ type, layer, part });
    if (type === "group") yield* readLayers(part, layer, found);
    yield;
  }
  return found;
}

export { blockedTiles, blockedTilesInSteps } from "./blocked.js";
export { coveredTiles } from "./coverage.js";
export { TILED_LIMITS } from "./limits.js";
export type { MapObject, TiledMap } from "./map.js";

/** Reads a JSON or TMX map with its tilesets and templates. There is a map unless there is an error. */
export function* readTiledMapInSteps(file: string, files: Files): Steps<{ map?: TiledMap; problems: Problem[] }> {
  const { result: map, problems } = yield* Report.collect((report) => readMap(file, files, report));
  return map ? { map, problems } : { problems };
}

export const readTiledMap = atOnce(readTiledMapInSteps);
