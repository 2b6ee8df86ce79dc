import type { Bitmap } from "../bitmap.js";
import { noise } from "../noise.js";
import { BLUE, COAL, GOLD, LEAF, LINEN, type Ramp, RED, ROSE, SHADOW, STONE, TEAL, WATER, WOOD } from "../palette.js";
import { flat, fourFrames, solid, TILE, tall, tiles } from "./stamp.js";

type Texture = (x: number, y: number) => string;

/** Staggered courses of bricks or shingles. */
export const courses =
  (ramp: Ramp, width: number, height: number): Texture =>
  (x, y) => {
    const row = Math.floor(y / height);
    const shifted = x + (row % 2) * (width >> 1);
    if (y % height === height - 1 || shifted % width === 0) return ramp[1];
    const luck = noise(Math.floor(shifted / width), row, 2);
    return luck < 0.18 || (y % height === 0 && luck < 0.75) ? ramp[3] : ramp[2];
  };

export const masonry = courses(STONE, 8, 4);
const planks: Texture = (x, y) => RED[x % 5 === 0 ? 1 : noise(x, y >> 3) < 0.12 ? 3 : 2];
const thatch: Texture = (x, y) => {
  const depth = (y + Math.floor(noise(x, 0) * 3)) % 9;
  return GOLD[depth > 7 ? 1 : noise(x, y >> 2, 1) < 0.62 - depth * 0.08 ? 3 : 2];
};
export const timbered: Texture = (x, y) => {
  if ((x + 4) % TILE === 0 || (x + 5) % TILE === 0 || y % 22 > 19) return WOOD[1];
  return LINEN[noise(x >> 1, y) < 0.06 ? 2 : 3];
};

function addWindow(picture: Bitmap, left: number, top: number, blooms: Ramp): void {
  picture.rect(left, top, 10, 10, WOOD[0]);
  picture.pattern(left + 1, top + 1, "443ww332 432ww322 322ww221 wwwwwwww 332ww221 321ww211 211ww110", WATER, {
    w: WOOD[2],
  });
  picture.pattern(left, top + 8, "l3ll2l3ll2 llllllllll", blooms, { l: LEAF[2] });
  picture.block(left, top + 10, 10, 2, WOOD);
}

function addDoor(picture: Bitmap, left: number): void {
  const top = picture.height - 22;
  picture.rect(left + 1, top, 12, 19, WOOD[0]).rect(left, top + 2, 14, 17, WOOD[0]);
  picture.rect(left + 2, top + 2, 10, 17, (x, y) => (y % 9 === 4 ? COAL[2] : WOOD[x % 3 === 2 || y < 1 ? 1 : 2]));
  picture.pattern(left + 9, top + 9, "4 2", GOLD).block(left - 1, top + 18, 16, 3, STONE);
}

/** A hipped roof: the ends slope in, lit on the left and shaded on the right. */
export function addRoof(picture: Bitmap, top: number, height: number, ramp: Ramp, texture: Texture): void {
  const width = picture.width - 2;
  picture.rect(1, top, width, height, (x, y) => {
    const fromEnd = Math.min(x, width - 1 - x);
    const hip = Math.round((1 - y / height) * 15);
    if (fromEnd < 15 - y) return undefined;
    if (y >= height - 2) return ramp[height - 1 - y];
    if (y < 2 || fromEnd === hip) return ramp[x < width / 2 || y < 2 ? 4 : 3];
    const tone = ramp.indexOf(texture(x, y));
    return ramp[fromEnd > hip ? tone : tone + (x < width / 2 ? 1 : -1)];
  });
}

function addDormer(picture: Bitmap, centre: number, top: number, ramp: Ramp): void {
  picture.rect(centre - 14, top, 28, 23, (x, y) => {
    const fromMiddle = Math.abs(x - 13.5);
    const belowRidge = y - fromMiddle * 0.8;
    if (belowRidge < 0) return undefined;
    if (belowRidge < 5) return ramp[belowRidge < 1 ? 0 : x < 14 ? 4 : 3];
    if (belowRidge < 6) return ramp[0];
    if (fromMiddle > 11) return fromMiddle < 12 ? ramp[0] : undefined;
    return y > 21 ? WOOD[0] : LINEN[belowRidge < 8 ? 1 : 3];
  });
  picture.oval(centre, top + 16, 4, 4, WOOD[0]).ball(centre, top + 16, 3, 3, GOLD);
}

interface House {
  columns: number;
  storeys?: number;
  roof: Ramp;
  wall: Texture;
  sign?: string;
}

export function house({ columns, storeys = 1, roof, wall, sign }: House) {
  const picture = tiles(columns, 4 + storeys);
  const { width, height } = picture;
  const eaves = height - 10 - storeys * 21;
  const doorColumn = columns >> 1;
  picture.rect(4, eaves, width - 8, height - eaves - 3, wall).rect(4, height - 8, width - 8, 5, masonry);
  for (const post of [4, width - 6]) picture.rect(post, eaves, 2, height - eaves - 8, WOOD[1]);
  for (let column = 1; column < columns - 1; column++) {
    for (let storey = 0; storey < storeys; storey++) {
      if (storey === 0 && column === doorColumn) addDoor(picture, column * TILE + 1);
      else addWindow(picture, column * TILE + 3, height - 25 - storey * 22, column % 2 ? ROSE : GOLD);
    }
  }
  picture.rect(4, eaves, width - 8, 4, SHADOW);
  addRoof(picture, 7, eaves - 7, roof, roof === GOLD ? thatch : courses(roof, 6, 5));
  if (columns > 5) addDormer(picture, doorColumn * TILE + 8, eaves - 27, roof);
  picture.rect(28, 9, 3, 11, SHADOW).rect(20, 4, 8, 14, courses(STONE, 4, 3));
  picture.block(19, 1, 10, 4, STONE).rect(21, 2, 6, 1, COAL[0]);
  if (sign) picture.block(width - 16, height - 25, 11, 10, WOOD).pattern(width - 14, height - 23, sign, GOLD);
  const ground = tiles(columns, 4 + storeys).rect(6, eaves, width - 6, height - eaves, SHADOW);
  return tall(1, ground.draw(picture.outlined()));
}

function battlements(picture: Bitmap, left: number, top: number, width: number, height: number): Bitmap {
  picture.rect(left, top + 3, width, 6, STONE[1]).rect(left, top + 9, width, height - 9, masonry);
  picture.rect(left, top + 8, width, 3, STONE[3]).rect(left, top + 11, width, 2, SHADOW);
  for (let x = left; x < left + width; x += 8) picture.block(x, top + 1, 6, 8, STONE).rect(x, top, 6, 2, STONE[4]);
  return picture;
}

const BANNER = "11111111 23333332 232gg232 23gggg32 23gggg32 232gg232 23333332 22222222 222..222 22....22 2......2";
const tower = battlements(tiles(2, 4), 1, 6, 30, 56).rect(15, 24, 2, 7, COAL[0]).rect(27, 17, 4, 45, SHADOW);

const smoke = (frame: number) => {
  const picture = tiles(1, 2);
  for (const puff of [0, 1, 2]) {
    const age = puff + frame / 4;
    const alpha = Math.round(190 - age * 55).toString(16);
    picture.oval(8 + Math.sin(age * 2) * 2, 30 - age * 8, 2 + age, 1.8 + age * 0.8, LINEN[4] + alpha);
  }
  return picture;
};

export const BUILDINGS = {
  inn: house({ columns: 7, storeys: 2, roof: RED, wall: timbered, sign: "44444 3333.3 3333.3 33333 3333 2222" }),
  smithy: house({ columns: 7, roof: BLUE, wall: masonry, sign: ". 4444444 .33333 ..33 .2222" }),
  bakery: house({ columns: 5, roof: TEAL, wall: timbered, sign: ". .44444 4343434 3333333 .22222" }),
  cottage: house({ columns: 5, roof: GOLD, wall: timbered }),
  townHouse: house({ columns: 5, roof: RED, wall: masonry }),
  barn: house({ columns: 6, roof: WOOD, wall: planks }),
  tower: solid(tower.pattern(12, 36, BANNER, BLUE, { g: GOLD[3] }).outlined()),
  wall: solid(battlements(tiles(1, 2), 0, 1, TILE, 28).outlined().rect(0, 30, TILE, 2, SHADOW)),
  smoke: flat(...fourFrames(smoke)),
};
