import type { Bitmap } from "../bitmap.js";
import { AMBER, BLUE, COAL, GOLD, LEAF, LINEN, PLUM, type Ramp, RED, STONE, TEAL, WOOD } from "../palette.js";
import { masonry } from "./buildings.js";
import { FLAMES, standing } from "./props.js";
import { flat, fourFrames, solid, TILE, tiles } from "./stamp.js";

const GLOW = "#f7d06a22";

export const fire = (picture: Bitmap, x: number, y: number, frame: number, ramp = AMBER) =>
  picture.pattern(x, y, FLAMES[frame % 4]!, ramp);

export const candle = (picture: Bitmap, x: number, y: number, frame: number) =>
  picture
    .oval(x + 1, y + 1, 4 + (frame % 2) / 2, 4 + (frame % 2) / 2, GLOW)
    .pattern(x, y, `${frame % 2 ? "3" : ".3"} 44 33 ww ww ww`, AMBER, { w: LINEN[4] });

const mug = (picture: Bitmap, x: number, y: number) =>
  picture
    .block(x, y, 3, 4, GOLD)
    .rect(x, y, 3, 1, LINEN[4])
    .dot(x + 3, y + 2, GOLD[1]);

/** Three tiles wide, so that a sleeper on the middle one lies with their head on the pillow. */
const bed = (blanket: Ramp) =>
  flat(
    tiles(3)
      .block(9, 1, 30, 14, WOOD)
      .block(11, 2, 26, 11, LINEN)
      .block(11, 2, 16, 11, blanket)
      .rect(30, 4, 6, 7, LINEN[4])
      .outlined(),
  );

function hearth(frame: number): Bitmap {
  const picture = tiles(3, 2).rect(5, 0, 38, 31, masonry).block(2, 9, 44, 4, WOOD).rect(12, 16, 24, 15, COAL[0]);
  for (const [index, x] of [14, 20, 26].entries()) fire(picture, x, 22 - (index % 2) * 2, frame + index);
  return mug(picture.rect(14, 29, 20, 2, WOOD[1]), 10, 5).outlined();
}

function shelves(): Bitmap {
  const picture = tiles(2, 2).block(2, 5, 28, 25, WOOD).rect(4, 7, 24, 21, WOOD[0]);
  for (const [index, glass] of [LEAF, RED, GOLD, BLUE, LINEN, PLUM, TEAL, AMBER].entries())
    picture.pattern(6 + (index % 4) * 5, 9 + (index >> 2) * 11, ".3 .3 432 432 322 322 221", glass);
  return picture.rect(3, 16, 26, 2, WOOD[3]).outlined();
}

const counter = () =>
  tiles()
    .rect(0, 2, TILE, 14, (x, y) => WOOD[y === 0 ? 4 : y < 6 ? 3 : y === 6 || y === 13 || x % 8 === 0 ? 0 : 1])
    .rect(0, 1, TILE, 1, WOOD[0])
    .rect(0, 4, TILE, 3, RED[1]);

const longTable = tiles(3).block(4, 10, 3, 5, WOOD).block(41, 10, 3, 5, WOOD).block(2, 2, 44, 9, WOOD);
const keg = tiles(2, 2).block(5, 24, 22, 5, WOOD).ball(16, 15, 12, 12, STONE).ball(16, 15, 10, 10, WOOD);

export const FURNITURE = {
  hearth: solid(...fourFrames(hearth)),
  shelves: solid(shelves()),
  keg: solid(standing(keg.pattern(14, 17, "4443 .32 .32 .2", GOLD))),
  sconce: flat(...fourFrames((frame) => candle(tiles(1, 2).pattern(5, 15, "433332 ..32 ..21", GOLD), 7, 9, frame))),
  blueBed: bed(BLUE),
  redBed: bed(RED),
  greenBed: bed(LEAF),
  longTable: solid(mug(mug(standing(longTable).ball(24, 6, 5, 2.5, LINEN).ball(24, 5, 3, 2, AMBER), 9, 2), 35, 3)),
  table: solid(mug(standing(tiles().rect(7, 10, 2, 4, WOOD[0]).ball(8, 7, 7, 5, WOOD)), 6, 3)),
  stool: flat(tiles().pattern(4, 6, ".333332 34433322 33333221 .222211 .1....1 .1....1", RED).outlined()),
  counter: solid(counter()),
  counterWithMug: solid(mug(counter(), 6, 1)),
  chest: solid(standing(tiles().block(2, 4, 12, 10, WOOD).rect(2, 8, 12, 1, WOOD[0]).block(7, 7, 3, 4, GOLD))),
  pottedPlant: solid(standing(tiles().block(5, 10, 6, 4, RED).ball(8, 6, 5, 4.5, LEAF))),
};
