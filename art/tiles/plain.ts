import { noise } from "../noise.js";
import { STONE } from "../palette.js";
import { masonry } from "./buildings.js";
import { TILE, tiles } from "./stamp.js";
import { FILLS } from "./terrain.js";

/** For maps whose own images are missing: the top of a wall, its face, and then eight kinds of floor. */
export const plainTiles = () =>
  tiles(10)
    .rect(0, 0, 2 * TILE, TILE, (x, y) => STONE[noise(x >> 1, y) < 0.07 ? 2 : 3])
    .rect(TILE, 5, TILE, 1, STONE[4])
    .rect(TILE, 6, TILE, TILE - 6, masonry)
    .draw(FILLS.grassFill.frames[0]!, 2 * TILE);
