import type { Bitmap } from "../bitmap.js";
import { GOLD, INK, type Ramp, RED, shade } from "../palette.js";
import type { Person } from "./person.js";

export const SIZE = 40;

type Draw = (picture: Bitmap, ramp: Ramp) => Bitmap;

/** The part of a lit oval that `keeps` accepts. */
const dome = (
  picture: Bitmap,
  ramp: Ramp,
  y: number,
  width: number,
  height: number,
  keeps: (dx: number, dy: number) => boolean,
) =>
  picture.oval(20, y, width, height, (dx, dy) =>
    keeps(dx, dy) ? shade(ramp, 0.5 - dx * 0.16 - dy * 0.16) : undefined,
  );

const fringe: Draw = (picture, ramp) =>
  dome(
    picture,
    ramp,
    17,
    12,
    12,
    (dx, dy) => dy < -0.48 + Math.abs(dx + 0.25) * 0.28 || (Math.abs(dx) > 0.76 && dy < 0.3),
  ).pattern(13, 7, "...444 .44 4", ramp);

/** How each piece of a walking sheet's headwear looks in a portrait. */
export const HEADWEAR_CLOSE_UP: Record<Person["head"][number][0], { front: Draw; behind?: Draw }> = {
  short: { front: fringe },
  long: { front: fringe, behind: (picture, ramp) => picture.oval(20, 23, 14, 17, (dx) => ramp[dx < -0.7 ? 2 : 1]) },
  bald: { front: (picture, ramp) => picture.ball(10, 17, 2.5, 4, ramp).ball(30, 17, 2.5, 4, ramp) },
  beard: {
    front: (picture, ramp) =>
      dome(picture, ramp, 25, 10, 12, (dx, dy) => dy > 0.05 - dx * dx * 0.3).pattern(
        15,
        31,
        "1...1...1 1...1...1 ..1...1 ..1...1",
        ramp,
      ),
  },
  helmet: {
    front: (picture, ramp) =>
      dome(picture.ball(20, 3, 3, 4, RED), ramp, 15, 12, 11, (_, dy) => dy < -0.1)
        .block(7, 12, 26, 3, ramp)
        .block(8, 15, 3, 10, ramp)
        .block(29, 15, 3, 10, ramp)
        .block(19, 5, 2, 14, ramp),
  },
  strawHat: {
    front: (picture, ramp) => picture.ball(20, 11, 18, 3.5, ramp).block(12, 3, 16, 7, ramp).rect(12, 8, 16, 2, RED[2]),
  },
  wizardHat: {
    front: (picture, ramp) =>
      picture
        .ball(20, 11, 18, 3.5, ramp)
        .rect(10, 0, 20, 10, (x, y) => (Math.abs(x - 9.5) < 4 + y * 0.65 ? ramp[x < 8 ? 3 : 2] : undefined))
        .rect(11, 8, 18, 2, GOLD[3]),
  },
  chefHat: {
    front: (picture, ramp) =>
      picture.ball(12, 5, 5, 4, ramp).ball(28, 5, 5, 4, ramp).ball(20, 4, 6, 4, ramp).block(10, 7, 20, 6, ramp),
  },
  cap: {
    front: (picture, ramp) =>
      dome(picture, ramp, 13, 13, 9, (_, dy) => dy < 0)
        .block(6, 11, 28, 3, ramp)
        .pattern(27, 2, "....33 ...332 ..332 .332 .32 32 32 2 2", RED),
  },
  hood: {
    behind: (picture, ramp) => picture.oval(20, 21, 15, 18, ramp[0]),
    front: (picture, ramp) => dome(picture, ramp, 21, 15, 18, (dx, dy) => Math.hypot(dx * 1.45, (dy - 0.15) * 1.6) > 1),
  },
  topHat: {
    front: (picture, ramp) => picture.ball(20, 11, 15, 2.5, ramp).block(11, 0, 18, 10, ramp).rect(11, 7, 18, 2, RED[2]),
  },
  crown: {
    front: (picture, ramp) =>
      picture
        .rect(11, 2, 19, 9, (x, y) => (y < Math.min(x % 6, 6 - (x % 6)) * 1.5 ? undefined : ramp[y > 6 ? 2 : 3]))
        .ball(20.5, 8, 2, 2, RED),
  },
  bun: { front: (picture, ramp) => picture.ball(20, 4, 6, 4, ramp) },
  kerchief: {
    front: (picture, ramp) =>
      dome(picture, ramp, 14, 13, 10, (_, dy) => dy < -0.1)
        .ball(33, 14, 3, 2, ramp)
        .pattern(13, 7, "4....4....4 . ..4....4....4", ramp),
  },
  moustache: {
    front: (picture, ramp) => {
      picture.pattern(11, 23, "2 2....3333 .22333222 ..2222", ramp);
      return picture.draw(picture.mirrored());
    },
  },
  spectacles: {
    front: (picture, ramp) => {
      picture.pattern(11, 17, "..3333 .3....3 33....333 .3....3 .3....3 ..2222", ramp);
      return picture.draw(picture.mirrored());
    },
  },
  ruff: { front: (picture, ramp) => picture.oval(20, 35, 14, 3.5, (dx) => ramp[Math.round(dx * 7) % 2 ? 2 : 4]) },
  ears: {
    front: (picture, ramp) => {
      picture.pattern(2, 14, "33 3333 .32233 .321122 ..21112 ...2212 .....22", ramp);
      return picture.draw(picture.mirrored());
    },
  },
  mask: { front: (picture, ramp) => dome(picture, ramp, 23, 11, 11, (_, dy) => dy > 0) },
  skull: {
    front: (picture) => {
      picture.oval(15, 20, 3.4, 3.4, INK).rect(15, 20, 1, 1, GOLD[4]).rect(19, 23, 1, 2, INK);
      return picture.draw(picture.mirrored());
    },
  },
};
