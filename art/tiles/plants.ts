import type { Bitmap } from "../bitmap.js";
import { noise, scatter } from "../noise.js";
import { AMBER, BLUE, GOLD, GRASS, LEAF, LINEN, PINE, type Ramp, RED, ROSE, STONE, shade, WOOD } from "../palette.js";
import { flat, type Stamp, solid, tiles } from "./stamp.js";

type Clump = [x: number, y: number, radius: number];

/** Clumps of leaves, each lit by itself and by its place in the whole. */
function foliage(picture: Bitmap, clumps: Clump[], ramp: Ramp): Bitmap {
  const heights = clumps.map(([, y]) => y);
  const [top, bottom] = [Math.min(...heights), Math.max(...heights)];
  for (const [centreX, centreY, radius] of clumps) {
    const height = (bottom - centreY) / (bottom - top);
    picture.fill((x, y) => {
      const leaf = noise((x + (y & 2)) >> 1, y >> 1, 5) - 0.5;
      const [dx, dy] = [(x + 0.5 - centreX) / radius, (y + 0.5 - centreY) / (radius * 0.88)];
      if (Math.hypot(dx, dy) > 1 + leaf * 0.2) return undefined;
      const light = 0.42 + height * 0.2 - dy * 0.27 - dx * 0.08 - (x / picture.width - 0.5) * 0.22 + leaf * 0.17;
      return shade(ramp, Math.max(0.2, light));
    });
  }
  return picture.outlined(ramp[0]);
}

const TRUNK = `..1110000.. ..1110000.. ..2211100.. ..3221110.. ..3322110.. ..3232110.. ..3232211.. ..3322121.. \
..3222121.. ..3232211.. .33232211.. .332221211. 33212221211 32..221..11`;

const trunk = () => tiles(3, 4).pattern(19, 46, TRUNK, WOOD).rect(21, 38, 7, 8, WOOD[0]).outlined(WOOD[0]);

const tree = (picture: Bitmap): Stamp => ({
  frames: [picture.grounded(17, 6)],
  blocks: (column, row) => column === 1 && row === 3,
});

// biome-ignore format: one row of the crown a line
const CROWN: Clump[] = [
  [24, 39, 10], [13, 36, 9], [35, 36, 9],
  [10, 27, 8], [38, 27, 8], [24, 29, 11],
  [33, 18, 9], [15, 18, 9], [24, 13, 9],
];

function broadleaf(ramp: Ramp, fruit?: Ramp): Stamp {
  const picture = trunk().draw(foliage(tiles(3, 4), CROWN, ramp));
  if (fruit) for (const [x, y] of scatter(9, 30, 26, 8)) picture.pattern(x + 8, y + 14, "42 21", fruit);
  return tree(picture);
}

function pine(): Stamp {
  const needles = tiles(3, 4);
  for (const tier of [3, 2, 1, 0]) {
    const [top, height, reach] = [2 + tier * 9, 15 + tier * 2, 8 + tier * 4];
    needles.rect(0, top, 48, height + 3, (x, y) => {
      const across = (x - 23.5) / reach;
      const hem = height - across * across * 4 + [0, 1, 2, 1][x % 4]!;
      if (Math.abs(across) > (y + 1) / (height - 2) || Math.abs(across) > 1 || y > hem) return undefined;
      const light = 0.22 + (y / height) * 0.42 - across * 0.24 + (noise(x, (y + x) >> 2, tier) - 0.5) * 0.16;
      return y > hem - 1.5 ? PINE[1] : shade(PINE, Math.max(0.2, light + (tier ? 0 : 0.12)));
    });
  }
  return tree(trunk().draw(needles.outlined(PINE[0])));
}

function bush(berries?: Ramp): Stamp {
  // biome-ignore format: one row a line
  const picture = foliage(tiles(), [[5, 10, 4], [11, 10, 4], [8, 6, 5]], LEAF);
  if (berries) picture.pattern(3, 4, "...3 ...2...3 .......2 . 3...3 2...2...3 ........2", berries);
  return solid(picture.grounded(8));
}

function flowers(petals: Ramp, seed: number): Stamp {
  const sway = (lean: number) => {
    const picture = tiles();
    for (const [index, [x, y]] of scatter(3, 3, 8, seed).entries()) {
      picture.pattern(index * 4 + x + 1, y + 4, "0.0 .0.", GRASS);
      picture.pattern(index * 4 + x + lean, y + 1, ".4. 3c3 .2.", petals, { c: GOLD[2] });
    }
    return picture;
  };
  return flat(sway(0), sway(0), sway(1), sway(1));
}

const boulder = tiles(2, 2).ball(14, 19, 11, 10, STONE).ball(24, 24, 6, 5, STONE).ball(7, 26, 5, 3, STONE);
const TOADSTOOL = ".3322. 3w32w1 222211 ..ww.. ..ws..";
const stalks = (picture: Bitmap, head: string, ramp: Ramp) => {
  for (const [index, [, y]] of scatter(4, 1, 5, 4).entries()) {
    picture.pattern(1 + index * 4, y, `${head} .s .s s.s .ss .s .s`, ramp, { s: LEAF[2] });
  }
  return picture;
};

export const TREES = {
  oak: broadleaf(LEAF),
  appleTree: broadleaf(LEAF, RED),
  maple: broadleaf(AMBER),
  cherry: broadleaf(ROSE),
  pine: pine(),
};

export const UNDERGROWTH = {
  boulder: solid(boulder.pattern(9, 10, "..3333 .33323322 3322..2 .2", LEAF).outlined(STONE[0]).grounded(15, 4)),
  log: solid(
    tiles(2)
      .rect(3, 5, 25, 8, (x, y) => shade(WOOD, 0.72 - y * 0.06 - (noise(x >> 2, y) < 0.25 ? 0.2 : 0)))
      .oval(27, 9, 3, 4, WOOD[4])
      .oval(27, 9, 1, 2, WOOD[3])
      .pattern(8, 4, ".333 33232 .2", LEAF)
      .outlined(WOOD[0])
      .grounded(15),
  ),
  bush: bush(),
  roseBush: bush(ROSE),
  rock: solid(tiles().ball(7, 9, 5.5, 4.5, STONE).ball(12, 12, 3, 2, STONE).outlined(STONE[0]).grounded(8)),
  stump: solid(
    tiles()
      .pattern(2, 4, "...444444 ..44333344 ..44344344 ..24444441 ..32222111 ..32122121 .3321221211 32..221..111", WOOD)
      .outlined(WOOD[0])
      .grounded(7, 4),
  ),
  daisies: flowers(LINEN, 1),
  poppies: flowers(RED, 2),
  bluebells: flowers(BLUE, 6),
  toadstools: flat(
    tiles()
      .pattern(2, 3, TOADSTOOL, RED, { w: LINEN[4], s: LINEN[1] })
      .pattern(9, 9, ".32. 3w21 .ww.", RED, { w: LINEN[4] })
      .outlined("#2b213690"),
  ),
  fern: flat(tiles().pattern(2, 5, "....4 .4..3..4 ..3.3.3..4 4..323..3 .33.2.32 ..12121 ...111", LEAF)),
  tuft: flat(tiles().pattern(4, 6, "..4 4.3..4 3.3.3 .313.3 .1010", GRASS)),
  pebbles: flat(tiles().pattern(3, 5, ".43 3321 .11 . .......43 ..3....21 ..1", STONE)),
  reeds: flat(stalks(tiles(), ".2 .1 .1", WOOD)),
  wheat: flat(stalks(tiles(), ".4 343 .3 323 .2", GOLD)),
  cabbage: flat(tiles().ball(8, 9, 5, 3.5, LEAF).ball(8, 7.5, 3, 2.5, GRASS).outlined(LEAF[0])),
  pumpkin: flat(
    tiles()
      .ball(8, 9, 5, 4, AMBER)
      .pattern(6, 4, "..s .ss . 1..1 1..1 1..1 1..1", AMBER, { s: LEAF[2] })
      .outlined(AMBER[0]),
  ),
  lily: flat(tiles().ball(7, 9, 4.5, 3, GRASS).ball(13, 4, 2.5, 1.5, GRASS).pattern(5, 6, ".4. 343 .2.", ROSE)),
};
