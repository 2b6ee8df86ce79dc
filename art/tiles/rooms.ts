import { Bitmap } from "../bitmap.js";
import { noise, scatter } from "../noise.js";
import { BLUE, COAL, GOLD, LINEN, MOSS, PLUM, type Ramp, RED, SHADOW, STONE, TEAL, WATER, WOOD } from "../palette.js";
import { courses } from "./buildings.js";
import { flat, solid, TILE, tiles } from "./stamp.js";
import { variants } from "./terrain.js";

const boards = (tone: number) =>
  variants(4, (seed) =>
    tiles().fill((x, y) => {
      const isJoint = y % 4 === 3 || (x === (seed * 5 + (y >> 2) * 7) % TILE && (seed + (y >> 2)) % 2 === 0);
      return WOOD[isJoint || noise(x >> 2, y, seed) < 0.04 ? tone - 1 : tone];
    }),
  );

const flagstones = variants(4, (seed) => {
  const tile = tiles().fill((x, y) => {
    const across = (x + (y & 8)) % TILE;
    if (y % 8 === 7 || across === 3) return COAL[2];
    return y % 8 === 0 && noise(x >> 2, y, seed) < 0.6 ? STONE[1] : COAL[3];
  });
  for (const [x, y] of scatter(seed >> 1, 12, 12, seed)) tile.pattern(x, y, seed % 2 ? "0 .0 .00" : ".11 111", MOSS);
  return tile;
});

/** The dark above the walls. Tile N has a rim on the sides in N: 1 north, 2 east, 4 south and 8 west. */
const wallTops = (ramp: Ramp) =>
  Bitmap.grid(
    8,
    Array.from({ length: 16 }, (_, sides) =>
      tiles().fill((x, y) => {
        const depth = Math.min(...[y, 15 - x, 15 - y, x].filter((_, side) => sides & (1 << side)));
        return depth < 5 ? ramp[[0, 2, 1, 1, 0][depth]!] : COAL[0];
      }),
    ),
  );

const panelled = (upper: Bitmap) =>
  upper
    .rect(0, 0, TILE, 3, SHADOW)
    .rect(0, 21, TILE, 11, (x, y) => WOOD[y === 0 ? 3 : y === 10 ? 0 : x % 8 === 0 || y === 1 ? 1 : 2]);

const damask = tiles(1, 2).fill((x, y) => PLUM[Math.abs((x % 8) - 4) + Math.abs((y % 10) - 5) === 3 ? 2 : 1]);
const plaster = tiles(1, 2).fill((x, y) => (x < 2 ? WOOD[1] : LINEN[noise(x >> 1, y) < 0.06 ? 1 : 2]));

/** Corners, edges and a middle, for a carpet of any size. */
const carpet = (ramp: Ramp) =>
  tiles(3, 3).rect(2, 2, 44, 44, (x, y) => {
    const depth = Math.min(x, y, 43 - x, 43 - y);
    if (depth < 4) return [ramp[0], ramp[1], GOLD[2], ramp[1]][depth];
    return ramp[Math.abs(((x + 2) % 8) - 4) + Math.abs(((y + 2) % 8) - 4) === 1 ? 2 : 1];
  });

const steps = (ramp: Ramp) => tiles().fill((_, y) => ramp[[3, 2, 2, 0][y % 4]!]);

export const ROOMS = {
  redCarpet: flat(carpet(RED)),
  blueCarpet: flat(carpet(BLUE)),
  greenCarpet: flat(carpet(TEAL)),
  timberTops: solid(wallTops(WOOD)),
  stoneTops: solid(wallTops(STONE)),
  plasterWall: solid(panelled(plaster)),
  damaskWall: solid(panelled(damask)),
  stoneWall: solid(
    tiles(1, 2)
      .fill(courses(COAL, 8, 4))
      .rect(0, 0, TILE, 4, SHADOW)
      .rect(0, 28, TILE, 4, (x, y) => STONE[y === 3 || x === 0 ? 0 : 1]),
  ),
  window: flat(
    tiles(1, 2)
      .rect(3, 5, 12, 14, WOOD[0])
      .block(4, 6, 10, 12, WATER)
      .rect(8, 6, 2, 12, WOOD[1])
      .rect(4, 11, 10, 1, WOOD[1]),
  ),
  boards: flat(boards(3)),
  darkBoards: flat(boards(2)),
  flagstones: flat(flagstones),
  woodSteps: flat(steps(WOOD)),
  stoneSteps: flat(steps(STONE)),
  wallShadow: flat(tiles().rect(0, 0, TILE, 4, SHADOW)),
  mat: flat(tiles().block(1, 2, 14, 12, GOLD).rect(3, 4, 10, 8, GOLD[1])),
};
