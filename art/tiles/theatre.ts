import type { Bitmap } from "../bitmap.js";
import { scatter } from "../noise.js";
import { BLUE, COAL, GOLD, LEAF, LINEN, PINE, PLUM, type Ramp, RED, ROSE, TEAL, WATER, WOOD } from "../palette.js";
import { candle } from "./furniture.js";
import { standing } from "./props.js";
import { flat, fourFrames, solid, TILE, tall, tiles } from "./stamp.js";

export const MASK = "4444443 4044043 4444443 4044403 .40003 ..443";

const folds = (cloth: Ramp, x: number) => cloth[[1, 2, 3, 2, 1, 0][x % 6]!];

/** The left one, tied back. */
const curtain = (cloth: Ramp) =>
  tiles(2, 4)
    .fill((x, y) => {
      const width = y < 42 ? 31 - (y / 42) ** 2 * 17 : 14 + (y - 42) * 0.3;
      if (x > width || y > 61) return undefined;
      return (y > 40 && y < 44) || y > 59 ? GOLD[2 + (x % 2)] : folds(cloth, Math.floor((x * 30) / width));
    })
    .outlined();

const valance = (cloth: Ramp) =>
  tiles().fill((x, y) => {
    const hem = 10 - ((x - 7.5) / 7.5) ** 2 * 4;
    if (y > hem + 1) return undefined;
    return y < 2 || y > hem - 1 ? GOLD[2] : cloth[Math.floor(hem - y) % 3 ? 2 : 1];
  });

/** Painted hills under a moon. */
function backdrop(): Bitmap {
  const picture = tiles(9, 2).fill((_, y) => BLUE[y < 12 ? 0 : y < 20 ? 1 : 2]);
  for (const [x, y] of scatter(26, 144, 18, 5)) picture.dot(x, y, GOLD[4]);
  picture.ball(104, 15, 6, 6, LINEN);
  for (const x of [10, 62, 128]) picture.oval(x, 33, 32, 13, PINE[2]);
  for (const x of [36, 98]) picture.oval(x, 35, 30, 10, LEAF[2]);
  return picture.pattern(
    56,
    12,
    "0.0.0....0.0.0 00000....00000 .000.0.0..000 .000000000000 .040000000040 .000000000000 .00000..00000 .00000..00000 .00000..00000",
    COAL,
  );
}

const footlight = (frame: number) =>
  candle(
    tiles().rect(0, 6, TILE, 10, (x, y) => (y < 2 ? GOLD[3 - y] : WOOD[y === 9 || x % 8 === 0 ? 0 : 1])),
    7,
    1,
    frame,
  ).pattern(5, 4, "3....2 333222 .2221", GOLD);

const seat = (cloth: Ramp) =>
  flat(tiles().block(3, 4, 10, 6, cloth).block(2, 8, 12, 6, WOOD).rect(4, 9, 8, 3, cloth[1]).outlined());

function costumes(): Bitmap {
  const picture = tiles(2, 2).block(2, 8, 2, 22, WOOD).block(28, 8, 2, 22, WOOD).rect(2, 8, 28, 2, WOOD[3]);
  for (const [index, cloth] of [ROSE, TEAL, GOLD, PLUM].entries())
    picture.block(4 + index * 6, 11, 6, 12 + (index % 2) * 4, cloth);
  return standing(picture);
}

const harpsichord = tiles(2, 2).block(4, 22, 2, 8, COAL).block(26, 22, 2, 8, COAL).block(2, 9, 28, 15, COAL);
const poster = (ink: Ramp) =>
  flat(
    tiles(1, 2)
      .block(2, 5, 12, 15, LINEN)
      .rect(3, 6, 10, 9, ink[1])
      .pattern(5, 8, MASK, GOLD)
      .rect(4, 17, 8, 1, ink[0])
      .outlined(),
  );

export const THEATRE = {
  curtainLeft: solid(curtain(RED)),
  curtainRight: solid(curtain(RED).mirrored()),
  shroudLeft: solid(curtain(TEAL)),
  shroudRight: solid(curtain(TEAL).mirrored()),
  backdrop: solid(backdrop()),
  costumes: tall(1, costumes()),
  harpsichord: tall(
    1,
    standing(
      harpsichord.rect(4, 18, 24, 4, (x, y) => (x % 3 === 1 && y < 2 ? COAL[0] : LINEN[4])).block(12, 6, 9, 8, LINEN),
    ),
  ),
  mirror: flat(tiles(1, 2).ball(8, 13, 6, 9, GOLD).ball(8, 13, 4, 7, WATER).outlined()),
  redPoster: poster(RED),
  bluePoster: poster(BLUE),
  cutRope: flat(
    tiles(1, 3)
      .rect(7, 0, 2, 40, (x, y) => GOLD[(x + y) % 3 ? 3 : 1])
      .pattern(5, 40, ".3333 3.3.33 3..3.3", GOLD)
      .outlined(),
  ),
  footlight: solid(...fourFrames(footlight)),
  valance: flat(valance(RED)),
  shroudValance: flat(valance(TEAL)),
  seat: seat(RED),
  mouldySeat: seat(TEAL),
  trapdoor: flat(
    tiles().rect(1, 1, 14, 14, WOOD[0]).block(2, 2, 12, 12, WOOD).pattern(6, 6, ".33 3..2 3..2 .22", GOLD),
  ),
  promptDesk: solid(standing(tiles().block(6, 8, 4, 6, WOOD).block(2, 3, 12, 6, LINEN).rect(8, 3, 1, 6, WOOD[1]))),
};
