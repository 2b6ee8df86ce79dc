import { lastAtMost } from "../sorted.js";
import type { Tile, Tileset } from "./map.js";

export const MAX_GID = 0xffff_ffff;

/** The top four bits of a gid say how the tile is flipped. */
export const withoutFlips = (gid: number) => gid & 0x0fff_ffff;

export function findTile(tilesets: readonly Tileset[], gid: number): { tileset?: Tileset; tile?: Tile } {
  const plain = withoutFlips(gid);
  const tileset = tilesets[lastAtMost(tilesets, plain, ({ firstGid }) => firstGid)];
  return { tileset, tile: tileset?.tiles.get(plain - tileset.firstGid) };
}
