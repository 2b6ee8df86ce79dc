import { Bitmap } from "../bitmap.js";
import { BUILDINGS } from "../tiles/buildings.js";
import { TREES } from "../tiles/plants.js";
import { PROPS } from "../tiles/props.js";
import { TILE } from "../tiles/stamp.js";
import { FILLS } from "../tiles/terrain.js";

const WIDTH = 640;
const HEIGHT = 144;
const PAVEMENT = HEIGHT - 2 * TILE;

/** The strip of houses on the title screen. It repeats from side to side. */
export function street(): Bitmap {
  const picture = new Bitmap(WIDTH, HEIGHT);
  const [grass, cobbles] = [FILLS.grassFill.frames[0]!, FILLS.cobblesFill.frames[0]!];
  picture.rect(0, PAVEMENT - TILE, WIDTH, 3 * TILE, (x, y) => {
    const ground = y < TILE + 4 ? grass : cobbles;
    return ground.at(x % ground.width, y % TILE);
  });
  for (let left = -16; left < WIDTH; left += 32) {
    picture.draw(TREES.pine.frames[0]!, left, PAVEMENT - 74 + (left & 32 ? 4 : 0));
  }
  const { inn, smithy, bakery, cottage } = BUILDINGS;
  let left = 4;
  for (const { frames } of [
    cottage,
    TREES.cherry,
    smithy,
    PROPS.lamp,
    inn,
    TREES.oak,
    bakery,
    PROPS.fruitStall,
    TREES.maple,
  ]) {
    picture.draw(frames[0]!, left, PAVEMENT + 3 - frames[0]!.height);
    left += frames[0]!.width + 5;
  }
  return picture;
}
