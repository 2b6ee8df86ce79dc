import { Bitmap } from "../bitmap.js";
import { GRASS } from "../palette.js";
import { type Stamp, TILE } from "./stamp.js";
import { CORNERS } from "./terrain.js";

const COLUMNS = 32;
const FRAME_MS = 240;

interface Slot extends Stamp {
  name: string;
  /** The id of the top left tile. Later frames lie to the right. */
  firstId: number;
  columns: number;
  rows: number;
}

/** Shelves the stamps from left to right, whole, so that a builder can select one with a drag. */
export function shelve(stamps: Record<string, Stamp>): Slot[] {
  let [left, top, bottom] = [0, 0, 0];
  return Object.entries(stamps).map(([name, stamp]) => {
    const [columns, rows] = [stamp.frames[0]!.width / TILE, stamp.frames[0]!.height / TILE];
    if (left + columns * stamp.frames.length > COLUMNS) [left, top] = [0, bottom];
    const firstId = top * COLUMNS + left;
    left += columns * stamp.frames.length;
    bottom = Math.max(bottom, top + rows);
    return { ...stamp, name, firstId, columns, rows };
  });
}

const rowsOf = (slots: Slot[]) => Math.max(...slots.map((slot) => Math.floor(slot.firstId / COLUMNS) + slot.rows));

const cellsOf = ({ firstId, columns, rows }: Slot) =>
  Array.from({ length: columns * rows }, (_, index) => {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    return { column, row, id: firstId + row * COLUMNS + column };
  });

function describeTiles(slot: Slot) {
  const frames = (id: number) =>
    slot.frames.map((_, frame) => ({ duration: FRAME_MS, tileid: id + frame * slot.columns }));
  return cellsOf(slot)
    .map(({ column, row, id }) => ({
      id,
      animation: slot.frames.length > 1 ? frames(id) : undefined,
      properties: slot.blocks?.(column, row) ? [{ name: "collides", type: "bool", value: true }] : undefined,
    }))
    .filter((tile) => tile.animation ?? tile.properties);
}

function describeTerrain(slot: Slot) {
  // Tiled lists edges and corners clockwise from the top edge.
  const wangId = (corners: number) => [2, 8, 4, 1].flatMap((corner) => [0, corners & corner ? 1 : 0]);
  return {
    name: slot.name,
    type: "corner",
    tile: -1,
    colors: [{ name: slot.name, color: GRASS[4], probability: 1, tile: -1 }],
    wangtiles: cellsOf(slot)
      .map(({ id }, index) => ({ tileid: id, wangid: wangId(CORNERS[index]!) }))
      .filter(({ wangid }) => wangid.includes(1)),
  };
}

export function tilesetImage(slots: Slot[]): Bitmap {
  const image = new Bitmap(COLUMNS * TILE, rowsOf(slots) * TILE);
  for (const { frames, firstId } of slots) {
    image.draw(Bitmap.grid(frames.length, frames), (firstId % COLUMNS) * TILE, Math.floor(firstId / COLUMNS) * TILE);
  }
  return image;
}

/** The tileset in Tiled's JSON format. */
export const tilesetFile = (name: string, slots: Slot[]) => ({
  type: "tileset",
  version: "1.10",
  name,
  image: `${name}.png`,
  imagewidth: COLUMNS * TILE,
  imageheight: rowsOf(slots) * TILE,
  tilewidth: TILE,
  tileheight: TILE,
  margin: 0,
  spacing: 0,
  columns: COLUMNS,
  tilecount: COLUMNS * rowsOf(slots),
  tiles: slots.flatMap(describeTiles).sort((one, other) => one.id - other.id),
  wangsets: slots.filter((slot) => slot.isTerrain).map(describeTerrain),
});
