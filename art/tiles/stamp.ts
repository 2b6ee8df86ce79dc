import { Bitmap } from "../bitmap.js";

export const TILE = 16;

/** A rectangle of tiles that a builder places as one thing. */
export interface Stamp {
  /** More than one makes an animation. */
  frames: Bitmap[];
  /** Whether the tile at this column and row of the stamp stops a walker. */
  blocks?: (column: number, row: number) => boolean;
  /** The 16 tiles are a corner set for Tiled's terrain brush, in the order of `CORNERS`. */
  isTerrain?: boolean;
}

export const tiles = (columns = 1, rows = 1) => new Bitmap(columns * TILE, rows * TILE);

export const fourFrames = (draw: (frame: number) => Bitmap) => [0, 1, 2, 3].map(draw);

export const flat = (...frames: Bitmap[]): Stamp => ({ frames });

export const solid = (...frames: Bitmap[]): Stamp => ({ frames, blocks: () => true });

/** Creatures can pass behind the top `openRows`, which belong on a layer with the property `above`. */
export const tall = (openRows: number, ...frames: Bitmap[]): Stamp => ({ frames, blocks: (_, row) => row >= openRows });
