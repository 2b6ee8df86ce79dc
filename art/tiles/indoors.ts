import { Bitmap } from "../bitmap.js";
import { AMBER, BLUE, COAL, GOLD, LINEN, RED, STONE, WOOD } from "../palette.js";

const SIZE = 16;
const tile = () => new Bitmap(SIZE, SIZE);

const boards = (joint: number) =>
  tile().fill((x, y) => (y % 4 === 3 ? WOOD[2] : x === (joint + (y >> 2) * 7) % SIZE ? WOOD[2] : WOOD[3]));

const wall = () => tile().fill(LINEN[2]).rect(0, 0, 2, SIZE, WOOD[1]).rect(0, 12, SIZE, 4, WOOD[1]);

const mug = (picture: Bitmap, x: number, y: number) =>
  picture
    .block(x, y, 3, 4, GOLD)
    .rect(x, y, 3, 1, LINEN[4])
    .dot(x + 3, y + 2, GOLD[1]);

/** Three tiles wide, so that a sleeper on the middle one lies with their head on the pillow. */
const bed = new Bitmap(3 * SIZE, SIZE)
  .block(9, 1, 30, 14, WOOD)
  .block(11, 2, 26, 11, LINEN)
  .block(11, 2, 16, 11, BLUE)
  .rect(30, 4, 6, 7, LINEN[4])
  .outlined();

const OPEN = [
  boards(2),
  boards(9),
  tile().block(1, 2, 14, 14, RED).rect(3, 4, 10, 10, RED[1]),
  ...[0, 1, 2].map((part) => tile().draw(bed, -part * SIZE)),
];

const SOLID = [
  tile().fill(WOOD[0]),
  wall(),
  wall().rect(4, 2, 10, 8, WOOD[0]).block(5, 3, 8, 6, BLUE).rect(9, 3, 1, 6, WOOD[0]),
  tile().block(0, 0, SIZE, SIZE, STONE).rect(3, 6, 10, 10, COAL[0]).ball(8, 13, 4, 4, AMBER),
  mug(tile().rect(7, 10, 2, 5, WOOD[0]).ball(8, 7, 7, 5, WOOD).outlined(), 6, 3),
  tile().block(0, 3, SIZE, 6, WOOD).rect(0, 9, SIZE, 7, WOOD[1]).rect(0, 9, SIZE, 1, WOOD[0]),
  tile().ball(8, 8, 6, 7, WOOD).rect(3, 4, 10, 1, STONE[1]).rect(3, 11, 10, 1, STONE[1]).outlined(),
];

const TILES = [...OPEN, ...SOLID];

export const indoorsImage = () => Bitmap.grid(TILES.length, TILES);

export const indoorsFile = (name: string) => ({
  type: "tileset",
  version: "1.10",
  name,
  image: `${name}.png`,
  imagewidth: TILES.length * SIZE,
  imageheight: SIZE,
  tilewidth: SIZE,
  tileheight: SIZE,
  margin: 0,
  spacing: 0,
  columns: TILES.length,
  tilecount: TILES.length,
  tiles: SOLID.map((_, index) => ({
    id: OPEN.length + index,
    properties: [{ name: "collides", type: "bool", value: true }],
  })),
});
