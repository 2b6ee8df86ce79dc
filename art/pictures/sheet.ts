import { Bitmap } from "../bitmap.js";

/** East is west in a mirror. */
export type View = "south" | "west" | "north";

/** Which foot is forward; 0 is standing. */
export type Stride = -1 | 0 | 1;

/** Three columns (step, stand, step) by four rows (south, west, east, north). */
export function walkingSheet(draw: (view: View, stride: Stride) => Bitmap): Bitmap {
  const row = (view: View) => ([-1, 0, 1] as const).map((stride) => draw(view, stride).outlined());
  const west = row("west");
  return Bitmap.grid(3, [...row("south"), ...west, ...west.map((frame) => frame.mirrored()), ...row("north")]);
}
