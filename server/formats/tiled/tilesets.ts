import { z } from "zod";
import { mapInSteps, type Steps } from "../steps.js";
import { isMapping } from "../values.js";
import type { Documents } from "./documents.js";
import type { Point, Tile, Tileset } from "./map.js";
import type { Part } from "./part.js";
import { count, measure, positiveCount, readProperties, record, text } from "./part.js";

const ALIGNMENTS = "unspecified topleft top topright left center right bottomleft bottom bottomright".split(" ");

const tilesetSchema = record({
  name: text.default(""),
  tilewidth: count,
  tileheight: count,
  margin: count.default(0),
  spacing: count.default(0),
  columns: count.optional(),
  image: text.optional(),
  imagewidth: measure.default(0),
  objectalignment: z.enum(ALIGNMENTS, `one of ${ALIGNMENTS.join(", ")}`).default("unspecified"),
});

const tileSchema = record({
  class: text.optional(),
  type: text.optional(),
  imagewidth: measure.optional(),
  imageheight: measure.optional(),
  objectgroup: record({ objects: z.array(z.unknown(), "a list").default([]) }).optional(),
});

const frameSchema = record({ tileid: count, duration: count });

/** A tileset apart from the gids that one map or template gives it. */
type Contents = Omit<Tileset, "firstGid">;

export const BOTTOM_LEFT: Point = { x: 0, y: 1 };

/** Gives a function that reads a map's or template's entry for a tileset, embedded or external. */
export function tilesetReader(documents: Documents): (entry: Part) => Steps<Tileset | undefined> {
  const readExternal = documents.follower("tileset", readContents);
  return function* (entry) {
    if (!isMapping(entry.value)) return entry.mustBe("an object");
    const firstGid = entry.at("firstgid").parse(positiveCount);
    const source = entry.at("source");
    const contents = yield* source.exists ? readExternal(source) : readContents(entry);
    return contents && firstGid ? { ...contents, firstGid } : undefined;
  };
}

function* readContents(part: Part): Steps<Contents | undefined> {
  const fields = part.parse(tilesetSchema);
  if (!fields) return undefined;
  const { name, tilewidth: tileWidth, tileheight: tileHeight, margin, spacing, image, imagewidth } = fields;
  const columnsThatFit = tileWidth && Math.floor((imagewidth - margin + spacing) / (tileWidth + spacing));
  const contents: Contents = {
    name,
    tileWidth,
    tileHeight,
    margin,
    spacing,
    columns: fields.columns ?? Math.max(0, columnsThatFit),
    ...(image && { image: { from: part.document.file, source: image } }),
    animations: {},
    tiles: new Map(),
    anchor: anchorOf(fields.objectalignment),
  };
  yield* mapInSteps(tilesById(part.at("tiles")), ([id, tile]) => addTile(contents, id, tile));
  // Tiled before 1.2 kept the properties of tiles apart.
  for (const [id, properties] of tilesById(part.at("tileproperties"))) {
    contents.tiles.set(id, {
      ...(contents.tiles.get(id) ?? plainTile(contents)),
      properties: readProperties(properties),
    });
    yield;
  }
  return contents;
}

function anchorOf(alignment: string): Point {
  if (alignment === "unspecified") return BOTTOM_LEFT;
  const along = (near: string, far: string) => (alignment.includes(near) ? 0 : alignment.includes(far) ? 1 : 0.5);
  return { x: along("left", "right"), y: along("top", "bottom") };
}

function* tilesById(tiles: Part): Generator<[number, Part]> {
  if (isMapping(tiles.value)) {
    for (const key of Object.keys(tiles.value)) {
      if (/^\d{1,9}$/.test(key)) yield [Number(key), tiles.at(key)];
      else tiles.at(key).error("The key of a tile must be its id. Write a whole number.");
    }
    return;
  }
  for (const tile of tiles.items()) {
    const id = tile.at("id").parse(count);
    if (id !== undefined) yield [id, tile];
  }
}

function plainTile({ tileWidth, tileHeight }: Contents): Tile {
  return { class: "", properties: new Map(), hasCollisionShape: false, width: tileWidth, height: tileHeight };
}

function addTile(contents: Contents, id: number, part: Part): void {
  const fields = part.parse(tileSchema);
  const properties = readProperties(part.at("properties"));
  const frames = Array.from(part.at("animation").items(), (frame) => frame.parse(frameSchema));
  const animation = frames.flatMap((frame) => (frame ? [{ tile: frame.tileid, duration: frame.duration }] : []));
  if (animation.length > 0) contents.animations[id] = animation;
  if (!fields) return;
  contents.tiles.set(id, {
    class: fields.class || fields.type || "",
    properties,
    hasCollisionShape: Boolean(fields.objectgroup?.objects.length),
    width: fields.imagewidth ?? contents.tileWidth,
    height: fields.imageheight ?? contents.tileHeight,
  });
}
