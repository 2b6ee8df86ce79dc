import type { Bitmap } from "../bitmap.js";
import { noise } from "../noise.js";
import {
  AMBER,
  COAL,
  DIRT,
  GOLD,
  LEAF,
  LINEN,
  PINE,
  PLUM,
  type Ramp,
  RED,
  ROSE,
  SHADOW,
  STONE,
  TEAL,
  WATER,
  WOOD,
} from "../palette.js";
import { addRoof, courses, house, masonry, timbered } from "./buildings.js";
import { SKULL } from "./crypt.js";
import { basin, stall, standing } from "./props.js";
import { flat, fourFrames, type Stamp, solid, TILE, tall, tiles } from "./stamp.js";
import { MASK } from "./theatre.js";

const brick = courses(AMBER, 6, 3);

const gable = (picture: Bitmap, centre: number, top: number, reach: number, height: number, rim: Ramp, face: Ramp) =>
  picture.rect(centre - reach, top, reach * 2, height, (x, y) => {
    const belowRidge = y - (Math.abs(x + 0.5 - reach) * (height - 3)) / reach;
    if (belowRidge < 0) return undefined;
    return belowRidge < 3 || y > height - 3 ? rim[x < reach ? 4 : 3] : face[belowRidge < 5 ? 0 : 1];
  });

const column = (picture: Bitmap, left: number, top: number, height: number, ramp: Ramp) =>
  picture
    .rect(left + 1, top, 5, height, (x) => ramp[[3, 4, 3, 2, 1][x]!])
    .block(left, top, 7, 3, ramp)
    .block(left, top + height - 3, 7, 3, ramp);

const archway = (picture: Bitmap, centre: number, top: number, reach: number, height: number, color: string) =>
  picture
    .oval(centre, top + reach, reach, reach, color)
    .rect(centre - reach, top + reach, reach * 2, height - reach, color);

/** Players walk into the middle of its bottom row. */
const withDoorway = (picture: Bitmap, openRows = 1): Stamp => ({
  frames: [picture],
  blocks: (x, y) => y >= openRows && !(y === picture.height / TILE - 1 && x === (picture.width / TILE - 1) / 2),
});

function theatre(): Stamp {
  const picture = tiles(7, 6)
    .rect(4, 50, 104, 43, courses(ROSE, 8, 4))
    .rect(4, 88, 104, 5, masonry);
  addRoof(picture, 16, 36, PLUM, courses(PLUM, 6, 5));
  archway(picture.block(46, 9, 20, 19, LINEN), 56, 13, 6, 13, COAL[0]).rect(55, 13, 1, 7, GOLD[2]);
  gable(picture, 56, 1, 14, 10, GOLD, PLUM).rect(4, 52, 104, 4, SHADOW);
  gable(picture, 56, 33, 40, 25, LINEN, PLUM).pattern(48, 46, MASK, GOLD).pattern(58, 47, MASK, ROSE);
  for (const left of [18, 37, 68, 87]) column(picture, left, 58, 34, LINEN);
  for (const left of [27, 77]) picture.block(left, 66, 9, 14, LINEN).block(left + 1, 67, 7, 7, left < 50 ? RED : TEAL);
  archway(archway(picture, 56, 64, 10, 28, GOLD[2]), 56, 66, 8, 26, COAL[0]);
  return withDoorway(
    picture.rect(48, 72, 3, 20, RED[2]).rect(61, 72, 3, 20, RED[2]).block(47, 91, 18, 4, RED).outlined(),
  );
}

function tomb(columns: number, door: string): Bitmap {
  const picture = tiles(columns, 3);
  const { width } = picture;
  gable(picture.rect(4, 18, width - 8, 27, masonry), width / 2, 2, width / 2 - 1, 19, STONE, STONE);
  for (const left of [4, width - 11]) column(picture, left, 21, 24, STONE);
  archway(picture, width / 2, 24, 7, 21, door).pattern(width / 2 - 3, 11, SKULL, LINEN, { k: COAL[0] });
  return picture
    .pattern(3, 30, ".3 32 .23 323 2.32 3223.2", LEAF)
    .block(2, 44, width - 4, 3, STONE)
    .outlined();
}

function windmill(frame: number): Bitmap {
  const body = tiles(5, 7).rect(18, 36, 44, 73, (x, y) => {
    const across = (x - 21.5) / (13 + y * 0.12);
    if (Math.abs(across) > 1) return undefined;
    return y > 64 ? masonry(x, y) : LINEN[across > 0.55 ? 1 : y % 6 === 5 ? 2 : 3];
  });
  archway(
    body.oval(40, 38, 16, 14, (dx, dy) => (dy < 0.3 ? PINE[dx < 0 ? 3 : 2] : undefined)),
    40,
    90,
    6,
    19,
    WOOD[1],
  );
  const sails = tiles(5, 7).fill((x, y) => {
    const reach = Math.hypot(x - 39.5, y - 39.5);
    const turn = (Math.atan2(y - 39.5, x - 39.5) + Math.PI * (2 - frame / 8)) % (Math.PI / 2);
    const [along, across] = [reach * Math.cos(turn), reach * Math.sin(turn)];
    if (along > 36 || across > 10) return undefined;
    if (across < 2) return WOOD[1];
    return along < 10 ? undefined : along % 6 < 1 ? WOOD[3] : LINEN[4];
  });
  return body
    .outlined()
    .grounded(26, 5)
    .draw(sails.ball(40, 40, 3, 3, WOOD).outlined());
}

function belfry(): Bitmap {
  const picture = tiles(3, 6).rect(8, 24, 32, 69, brick).rect(8, 86, 32, 7, masonry).block(6, 52, 36, 4, STONE);
  archway(picture, 24, 30, 9, 22, COAL[0]).rect(15, 36, 18, 2, WOOD[2]).pattern(22, 38, ".3 .3 3.3 .3", STONE);
  archway(gable(picture, 24, 2, 21, 25, PINE, TEAL), 24, 72, 6, 21, WOOD[1]).rect(35, 27, 5, 66, SHADOW);
  return standing(picture.ball(24, 63, 5, 5, LINEN).pattern(24, 60, "0 0 0 000", COAL));
}

function greatFountain(frame: number): Bitmap {
  const stonework = basin(tiles(5, 4), 40, 40, 38, 17, 5);
  stonework.oval(40, 41, 33, 12, (dx, dy) => WATER[(Math.floor(Math.hypot(dx, dy) * 10) + 4 - frame) % 4 ? 2 : 3]);
  basin(stonework.block(35, 28, 10, 15, STONE), 40, 26, 18, 7, 3).block(38, 12, 5, 15, STONE);
  const picture = basin(stonework, 40, 12, 9, 5, 2).ball(40, 6, 3, 4, GOLD).outlined();
  for (const [x, top] of [
    [32, 14],
    [47, 14],
    [23, 28],
    [56, 28],
    [30, 32],
    [49, 32],
  ] as const)
    picture.rect(x, top, 2, 12, (_, y) => WATER[((y >> 1) + 4 - frame) % 4 ? 3 : 4]);
  return picture;
}

const railing = tiles().fill((x, y) =>
  y > 1 && y < 15 && (x % 4 === 1 || y === 5 || y === 12) ? COAL[y < 4 ? 4 : 1] : undefined,
);
const hive = tiles()
  .block(3, 12, 10, 2, WOOD)
  .oval(8, 8, 5, 6, (dx, dy) => GOLD[Math.round(dy * 6) % 2 ? 1 : dx < 0.3 ? 3 : 2]);
const kiln = tiles(2, 2).oval(16, 22, 14, 14, (dx, dy) =>
  dy > 0.5 ? undefined : noise(Math.floor(dx * 7), Math.floor(dy * 7)) < 0.3 ? DIRT[0] : COAL[dx < 0 ? 3 : 2],
);

export const LANDMARKS = {
  windmill: tall(5, ...fourFrames(windmill)),
  theatre: theatre(),
  belfry: tall(4, belfry()),
  alehouse: withDoorway(
    house({ columns: 9, storeys: 2, roof: PINE, wall: timbered, sign: "444444 33333.3 33333.3 333333 33333 22222" })
      .frames[0]!,
  ),
  mootHall: house({ columns: 7, storeys: 2, roof: LEAF, wall: brick }),
  brickHouse: house({ columns: 5, roof: PINE, wall: brick }),
  brickCottage: house({ columns: 5, roof: GOLD, wall: brick }),
  greatFountain: tall(1, ...fourFrames(greatFountain)),
  cryptGate: withDoorway(tomb(5, COAL[0])),
  tomb: tall(1, tomb(3, TEAL[1])),
  herbStall: stall(LEAF, [PLUM, TEAL, ROSE]),
  kiln: solid(standing(kiln.pattern(13, 23, ".333 34443 34443 23332", AMBER))),
  railing: solid(railing),
  beehive: solid(standing(hive.rect(7, 10, 2, 2, COAL[0]))),
  openGrave: flat(tiles().block(2, 1, 12, 14, DIRT).rect(4, 3, 8, 10, COAL[0]).rect(4, 3, 8, 2, DIRT[0])),
};
