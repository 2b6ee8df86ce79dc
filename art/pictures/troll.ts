import { Bitmap } from "../bitmap.js";
import { GOLD, INK, LEAF, LINEN, TEAL, WOOD } from "../palette.js";
import { walkingSheet } from "./sheet.js";

const FEATURES = { k: INK, y: GOLD[4], w: LINEN[4] };

/** Half as tall again as a person, and stooped, with arms that reach its knees. */
export const trollSheet = () =>
  walkingSheet((view, stride) => {
    const frame = new Bitmap(30, 36);
    const bob = Math.abs(stride);
    const isSideOn = view === "west";
    const arm = (x: number, swing: number) =>
      frame.draw(
        new Bitmap(30, 36)
          .ball(x, 20 + swing, 3, 8, TEAL)
          .ball(x, 27 + swing, 3.4, 3, TEAL)
          .outlined(TEAL[0]),
      );
    const head = new Bitmap(30, 36).ball(isSideOn ? 9 : 15, 10 + bob, 6, 6, TEAL).outlined(TEAL[0]);
    head.pattern(isSideOn ? 6 : 11, 2 + bob, "..3.43 .343332 33322221", LEAF);

    for (const side of [-1, 1]) {
      const left = isSideOn ? 14 + side * stride * 3 : 13 + side * 4;
      frame.block(left, 27, 5, 8 - Number(!isSideOn && side === stride), TEAL);
    }
    if (view === "north") frame.draw(head);
    frame.ball(isSideOn ? 16 : 15, 18 + bob, 9, 10, TEAL).block(isSideOn ? 10 : 8, 25 + bob, 14, 4, WOOD);
    if (view !== "south") frame.pattern(14, 10 + bob, ".343 33322 .2.21", LEAF);
    if (isSideOn) arm(17 + stride * 2, 0);
    else for (const side of [-1, 1]) arm(15 + side * 10, side * stride);
    if (view === "north") return frame;
    const face = isSideOn ? "...000 ....yk 4433 332w ..kwkk" : ".000..000 ..yk..ky ....43 ..w.32.w ..wkkkkw";
    return frame.draw(head).pattern(isSideOn ? 2 : 10, 8 + bob, face, TEAL, FEATURES);
  });
