import type { Bitmap } from "../bitmap.js";
import { noise } from "../noise.js";
import { AMBER, BLUE, COAL, GOLD, LEAF, LINEN, type Ramp, RED, SHADOW, STONE, shade, WATER, WOOD } from "../palette.js";
import { flat, fourFrames, type Stamp, solid, tall, tiles } from "./stamp.js";

export const standing = (picture: Bitmap) => picture.outlined().grounded(picture.width / 2 - 1);

export function basin(picture: Bitmap, x: number, y: number, radiusX: number, radiusY: number, depth: number): Bitmap {
  for (let drop = depth; drop > 0; drop--) {
    picture.oval(x, y + drop, radiusX, radiusY, (dx) => STONE[Math.round(dx * 9) % 3 && dx < 0.6 ? 2 : 1]);
  }
  picture.oval(x, y, radiusX, radiusY, (dx, dy) => STONE[dx + dy < 0.4 ? 4 : 3]);
  picture.oval(x, y, radiusX - 3, radiusY - 2.5, STONE[1]);
  return picture.oval(x, y + 1, radiusX - 3.5, radiusY - 3.5, WATER[2]);
}

function fountain(frame: number): Bitmap {
  const stonework = basin(tiles(3, 3), 24, 27, 22, 13, 5);
  stonework.oval(24, 28, 18, 9, (dx, dy) => WATER[(Math.floor(Math.hypot(dx, dy) * 8) + 4 - frame) % 4 ? 2 : 3]);
  basin(stonework.block(21, 18, 6, 12, STONE), 24, 15, 10, 5.5, 2).block(23, 8, 3, 8, STONE);
  const picture = stonework.outlined().grounded(24, 10);
  for (let drop = 0; drop < 28; drop++) {
    const time = drop / 27;
    const [reach, y] = [Math.round(time * 13), Math.round(7 - 22 * time + 44 * time * time)];
    const color = WATER[((drop >> 1) + 4 - frame) % 4 ? 3 : 4];
    picture.rect(24 - reach, y, 1, 2, color).rect(24 + reach, y, 1, 2, color);
  }
  for (const x of [9, 35]) picture.pattern(x, 28, frame % 2 ? "4...4 .444" : ".4.4 44.44", WATER);
  return picture;
}

export function stall(cloth: Ramp, wares: Ramp[]): Stamp {
  const picture = tiles(3, 3).block(4, 16, 2, 28, WOOD).block(42, 16, 2, 28, WOOD).block(3, 30, 42, 8, WOOD);
  picture.rect(4, 38, 40, 7, (x) => WOOD[x % 8 ? 1 : 0]);
  for (const [index, ware] of wares.entries()) {
    picture.rect(7 + index * 12, 30, 10, 6, WOOD[0]);
    for (const at of [0, 1, 2, 3, 4])
      picture.pattern(7 + index * 12 + at * 2 - (at >> 2), 29 + (at % 2) * 3, "43. 322 .21", ware);
  }
  picture.rect(3, 7, 42, 17, (x, y) => {
    if (y === 16 && (x % 6 === 0 || x % 6 === 5)) return undefined;
    const ramp = Math.floor(x / 6) % 2 ? LINEN : cloth;
    return ramp[(y > 11 ? 1 : y < 3 ? 3 : 2) + (ramp === LINEN ? 1 : 0)];
  });
  return tall(1, standing(picture));
}

export const FLAMES = [
  "...2 ..22 ..232.2 .23332 2334432 2344432 .23432",
  "....2 .2.22 ..2332 .23432 2334332 2344432 .23432",
  ". ...2..2 ..232 223332 2344332 2344432 .23432",
  "..2 ..22.2 .23322 .234332 2334432 2344432 .23432",
];

function campfire(frame: number): Bitmap {
  const picture = tiles().pattern(3, 10, "22......22 .12222221 22..11..22", WOOD);
  for (const x of [2.5, 6, 10, 13.5]) picture.ball(x, Math.abs(x - 8) > 3 ? 12 : 13.5, 2, 1.5, STONE);
  return picture.outlined().pattern(4, 4, FLAMES[frame]!, AMBER, { 2: RED[3], 4: GOLD[4] });
}

const tent = (cloth: Ramp) =>
  tiles(3, 3).rect(2, 8, 44, 37, (x, y) => {
    const fromMiddle = Math.abs(x - 21.5);
    if (fromMiddle > 2 + y * 0.58) return undefined;
    if (fromMiddle < (y - 15) * 0.32) return COAL[y > 32 ? 1 : 0];
    if (fromMiddle < (y - 10) * 0.34) return cloth[4];
    return y % 12 === 8 ? cloth[1] : cloth[x < 22 ? 3 : 2];
  });

function fence(rails: (picture: Bitmap) => Bitmap): Stamp {
  const post = rails(tiles()).block(6, 3, 4, 11, WOOD).rect(6, 3, 4, 1, WOOD[4]);
  return solid(post.outlined(WOOD[0]).grounded(4, 2));
}
const rails = (left: number, width: number) => (picture: Bitmap) =>
  picture.rect(left, 5, width, 6, (_, y) => [WOOD[3], WOOD[2], undefined, undefined][y % 4]);

/** Water tiles block, so the two middle rows replace the water instead of lying on it. */
function bridge(): Bitmap {
  const picture = tiles(1, 4).rect(
    0,
    14,
    16,
    36,
    (x, y) => WOOD[x % 4 === 3 ? 1 : noise(x >> 2, y >> 3) < 0.3 ? 2 : 3],
  );
  for (const top of [7, 46]) picture.rect(0, top, 16, 3, (_, y) => WOOD[4 - y]).block(6, top - 2, 4, 11, WOOD);
  return picture.outlined(WOOD[0]).rect(0, 51, 16, 5, SHADOW);
}

function pillar(top: number): Bitmap {
  const picture = tiles(1, 2).rect(4, top, 8, 27 - top, (x, y) =>
    y < noise(x >> 1, top) * 4 ? undefined : STONE[[3, 4, 2, 3, 2, 2, 1, 1][x]!],
  );
  return standing(picture.block(2, 26, 12, 4, STONE).pattern(3, 21, ".3 .23 32 23..3 3223.2", LEAF));
}

const BARREL = `..444444.. .41111114. 3122222213 3344444431 3322322211 iiiiiiiiii 3323223211 3323223211 iiiiiiiiii \
3323223211 .22222111.`;
const CRATE = `444444444444 433333333334 444444444444 322222222221 323111111321 321311113121 321131131121 321113311121 \
321331133121 322222222221 111111111111`;
const SACK = "...3..3 ....33 ...1111 ..334322 .33433221 .34333221 3333332221 3333322211 .22222111";
const LANTERN = "..22 .2222 222211 1yyww1 1ywwy1 1yyyy1 .1111";
const ANVIL = "444444444444 .33333333221 ...222221 ....2211 ....2211 ..33222111 .wwwwwwwwww .wwwwwwwwww";
const GRAVE = "..4433 .433332 43313322 43111322 43313322 43313322 43333322 33333221 33322221";

const well = basin(tiles(2, 2), 16, 20, 11, 6, 4).block(5, 8, 2, 13, WOOD).block(25, 8, 2, 13, WOOD);
const hay = tiles(2, 2).oval(16, 19, 13, 11, (dx, dy) =>
  shade(GOLD, 0.55 - dx * 0.12 - dy * 0.2 + (noise(Math.floor(dx * 13), Math.floor(dy * 3)) - 0.5) * 0.25),
);
const bench = tiles(2).block(5, 3, 2, 11, COAL).block(25, 3, 2, 11, COAL);
const signpost = tiles().block(7, 8, 2, 6, WOOD).block(2, 2, 12, 7, WOOD);

export const PROPS = {
  bridge: flat(bridge()),
  fountain: solid(...fourFrames(fountain)),
  fruitStall: stall(RED, [RED, LEAF, AMBER]),
  breadStall: stall(BLUE, [GOLD, LINEN, GOLD]),
  tent: tall(1, standing(tent(LINEN))),
  hideTent: tall(1, standing(tent(RED))),
  well: solid(
    standing(
      well.rect(15, 8, 1, 9, LINEN[1]).rect(3, 2, 26, 8, (x, y) => RED[y % 4 === 3 || (x + (y & 4)) % 6 === 0 ? 1 : 3]),
    ),
  ),
  haystack: solid(standing(hay)),
  lamp: tall(
    1,
    tiles(1, 2)
      .block(7, 10, 2, 18, COAL)
      .block(5, 27, 6, 3, COAL)
      .pattern(5, 4, LANTERN, COAL, { y: GOLD[3], w: GOLD[4] })
      .outlined()
      .grounded(5, 2),
  ),
  pillar: tall(1, pillar(2)),
  brokenPillar: tall(1, pillar(14)),
  bench: solid(standing(bench.block(3, 2, 26, 3, WOOD).block(3, 7, 26, 4, WOOD))),
  barrel: solid(standing(tiles().pattern(3, 3, BARREL, WOOD, { i: COAL[3] }))),
  crate: solid(standing(tiles().pattern(2, 3, CRATE, WOOD))),
  sack: solid(standing(tiles().pattern(3, 5, SACK, LINEN))),
  anvil: solid(standing(tiles().pattern(2, 6, ANVIL, COAL, { w: WOOD[2] }))),
  grave: solid(standing(tiles().pattern(4, 5, GRAVE, STONE))),
  signpost: solid(standing(signpost.pattern(4, 4, "00.000.0 . 000.00", WOOD))),
  campfire: solid(...fourFrames(campfire)),
  fenceStart: fence(rails(8, 8)),
  fence: fence(rails(0, 16)),
  fenceEnd: fence(rails(0, 8)),
  fenceSide: fence((picture) => picture.rect(7, 0, 2, 16, WOOD[2])),
};
