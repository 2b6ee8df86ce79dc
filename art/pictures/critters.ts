import { Bitmap } from "../bitmap.js";
import { type Color, INK, type Ramp } from "../palette.js";
import { part } from "./beast.js";
import { type View, walkingSheet } from "./sheet.js";

/** Animals too small to build from ovals are drawn pixel by pixel. */
type Critter = Record<View, string>;

export const HEN: Critter = {
  south: "....rr ...4433 ...k43k ...4yy3 ..44rr32 .34444322 .34443322 ..333322 ...2222...",
  west: "..rr .4433 .k433....43 y4433...443 .r444444332 .4443223332 .3444332222 ..3333222 ...22222",
  north: "....rr ...4433 ...4433 ...4332 ..434432 .34344322 .34333222 ..333322 ...2222...",
};

export const RAT: Critter = {
  south:
    "......pp .....p ....1111 ...122221 .3312222133 3pp322223pp3 3pp333333pp3 .2333333322 ..3k3333k2 ..23333322 ...233322 ....2pp2",
  west: "....33 ...3pp3 ...3pp32222 ..33332222222.....p .3k33322222221....p p3333222222221...p ..22222222211pppp ....1111111",
  north:
    "..33....33 .3322222233 .2222222222 ...222222 ..23333221 ..23332221 ..22222211 ..12222111 ...11pp11 .....pp...p ......pppp..",
};

export const CAT: Critter = {
  south: ".3......2..4 .3p3..2p2..3 .33322332..2 .33333332..3 .3k3333k2..2 .334pp432.2 ..344442.2 ..33443221 ..3344321",
  west: ".3...2.......4 .3p.p2.......3 .333322......2 .k33332......3 p43333232323.2 .443332323222 ..3333333322 ...44333221",
  north: ".3......2..4 .333..222..3 .33322332..2 .33233232..3 .33333322..2 ..222222..2 ..332232.2 ..32332221 ..3322221",
};

export const DOG: Critter = {
  south:
    "...333332 ..13344321 .1133443211 .11k3443k11 .1134444311 ..144kk441 ...344p42 ...rrrrrr ..33444322 ..33344221..",
  west: "...33332 ..333112......4 ..k33111......3 k4433111.....33 44443311....32 .p43rr3333333 ....r33333322 ....443333222 .....4332221",
  north:
    "...333332 ..13333221 .1133332211 .1133322211 ..13222221 ...rrrrrr ..33333222 ..33344221 ..33342221 ..32222211..",
};

export const critterSheet = (critter: Critter, fur: Ramp, feet: Color) =>
  walkingSheet((view, stride) => {
    const body = part(critter[view], fur);
    const frame = new Bitmap(22, 16);
    for (const side of [-1, 1]) {
      const left = view === "west" ? 11 + side * (2 + stride) : 10.5 + side * 2.5;
      frame.rect(left, 12, 1, view !== "west" && side === stride ? 2 : 3, feet);
    }
    return frame.draw(body, (frame.width - body.width) >> 1, 13 - body.height + Math.abs(stride));
  });

export const slimeSheet = (ramp: Ramp) =>
  walkingSheet((view, stride) => {
    const height = 5 + stride;
    const frame = new Bitmap(18, 16).ball(9, 15.5 - height, 6.5 - stride, height + 0.5, ramp);
    frame.pattern(6, 17 - height * 2, ".44 4", ramp);
    const face = { south: "..k..k ..k..k ...11", west: "k..k k..k .11", north: "." }[view];
    return frame.pattern(5, 14 - height, face, ramp, { k: INK });
  });
