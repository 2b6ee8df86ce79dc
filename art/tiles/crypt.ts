import { noise } from "../noise.js";
import { COAL, LINEN, STONE, TEAL, WOOD } from "../palette.js";
import { candle, fire } from "./furniture.js";
import { standing } from "./props.js";
import { flat, fourFrames, solid, tall, tiles } from "./stamp.js";

export const SKULL = ".4443 444332 k43k32 443332 .4.3";
const SOCKETS = { k: COAL[0] };
const GHOST_GLOW = "#8acdaa1c";

const niche = tiles(1, 2)
  .oval(8, 13, 6, 6, STONE[1])
  .rect(2, 13, 12, 10, STONE[1])
  .oval(8, 13, 5, 5, COAL[0])
  .rect(3, 13, 10, 8, COAL[0])
  .pattern(5, 16, SKULL, LINEN, SOCKETS);

const sarcophagus = tiles(2, 2).block(3, 17, 26, 12, STONE).rect(4, 21, 24, 1, STONE[0]).block(2, 9, 28, 12, STONE);
const brazier = (frame: number) =>
  fire(
    tiles(1, 2)
      .oval(8, 13, 8, 8, GHOST_GLOW)
      .draw(standing(tiles(1, 2).block(7, 19, 3, 9, STONE).block(4, 27, 9, 3, STONE).ball(8, 17, 6, 3, STONE))),
    5,
    9,
    frame,
    [TEAL[1], TEAL[2], TEAL[3], TEAL[4], LINEN[4]],
  );

const cobweb = tiles().fill((x, y) => {
  const isThread = x === y || x === 3 * y || y === 3 * x || Math.round(Math.hypot(x, y)) % 5 === 0;
  return isThread && x + y < 16 ? "#d8d4ce80" : undefined;
});

export const CRYPT = {
  niche: flat(niche),
  sarcophagus: tall(1, standing(sarcophagus.ball(8, 14, 3, 3, LINEN).block(11, 12, 15, 5, LINEN))),
  brazier: tall(1, ...fourFrames(brazier)),
  candles: flat(...fourFrames((frame) => candle(candle(tiles(), 4, 4, frame), 10, 7, frame + 1))),
  bones: flat(tiles().pattern(2, 3, SKULL, LINEN, SOCKETS).pattern(7, 9, "4....3 .4333 4....2", LINEN).outlined()),
  rubble: flat(
    tiles().rect(2, 4, 12, 10, (x, y) => (noise(x >> 1, y >> 1, 4) < 0.25 ? STONE[2 - (y % 2)] : undefined)),
  ),
  cobwebLeft: flat(cobweb),
  cobwebRight: flat(cobweb.mirrored()),
  urn: solid(standing(tiles().ball(8, 9, 5, 5, TEAL).block(5, 2, 6, 3, TEAL))),
  lever: solid(standing(tiles().block(3, 10, 10, 4, STONE).pattern(7, 2, "...44 ...43 ..2 ..2 .2 .2 2 2", WOOD))),
};
