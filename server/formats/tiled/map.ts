import type { Position } from "../problem.js";
import { lastAtMost } from "../source.js";

/** Names are in lower case. Values are booleans, numbers, strings, or plain objects for a custom class. */
export type Properties = Map<string, unknown>;

export interface Point {
  x: number;
  y: number;
}

export interface TiledMap {
  width: number;
  height: number;
  tileWidth: number;
  tileHeight: number;
  orientation: "orthogonal" | "isometric";
  /** The tile of Tiled's own coordinates that is (0, 0) here. Only an infinite map has another than (0, 0). */
  origin: Point;
  properties: Properties;
  /** Of all layers and groups. */
  layerNames: string[];
  /** In order of `firstGid`. */
  tilesets: Tileset[];
  /** In drawing order. */
  tileLayers: TileLayer[];
  objects: MapObject[];
}

export interface Tileset {
  firstGid: number;
  name: string;
  tileWidth: number;
  tileHeight: number;
  margin: number;
  spacing: number;
  /** 0 for a collection of images, and where the file gives no way to tell. */
  columns: number;
  /** `source` is as written in the file `from`. The image need not exist. */
  image?: { from: string; source: string };
  animations: Record<number, { tile: number; duration: number }[]>;
  /** The tiles that the tileset says something about, by their id within it. */
  tiles: Map<number, Tile>;
  /** The point that a tile object is placed by, in fractions of its size from its top left corner. */
  anchor: Point;
}

export interface Tile {
  class: string;
  properties: Properties;
  hasCollisionShape: boolean;
  /** In pixels. In a collection of images each tile has its own size. */
  width: number;
  height: number;
}

export interface Layer {
  name: string;
  properties: Properties;
  /** False if the layer or any of its groups is hidden. */
  visible: boolean;
  /** Multiplied by that of its groups. */
  opacity: number;
  group?: Layer;
}

export interface TileLayer extends Layer {
  /** One for each tile of the map, row by row, with the flip bits kept. 0 is an empty cell. */
  gids: Uint32Array;
}

/** In pixels, as Tiled gives them. `x` and `y` are the pivot of the rotation, and the rest is measured from there. */
export interface Shape extends Point {
  kind: "rectangle" | "ellipse" | "capsule" | "polygon" | "polyline" | "point" | "text" | "tile";
  /** Degrees, clockwise. */
  rotation: number;
  /** Those of a polygon or polyline. Otherwise the corners of the shape's box, clockwise from the top left. */
  corners: readonly Point[];
}

export interface MapObject {
  name: string;
  /** Tiled's class or type, from the object's template or tile where it has none. Otherwise "". */
  class: string;
  /** With those of its template. */
  properties: Properties;
  layer: Layer;
  shape: Shape;
  /** Where it stands in the map file. */
  readonly position: Position;
}

export const MAX_GID = 0xffff_ffff;

/** The top four bits of a gid say how the tile is flipped. */
export const withoutFlips = (gid: number) => gid & 0x0fff_ffff;

export function findTile(tilesets: readonly Tileset[], gid: number): { tileset?: Tileset; tile?: Tile } {
  const plain = withoutFlips(gid);
  const tileset = tilesets[lastAtMost(tilesets, plain, ({ firstGid }) => firstGid)];
  return { tileset, tile: tileset?.tiles.get(plain - tileset.firstGid) };
}
