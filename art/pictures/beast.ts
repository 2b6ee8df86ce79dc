import { Bitmap } from "../bitmap.js";
import { AMBER, type Color, INK, LINEN, type Ramp, RED, ROSE } from "../palette.js";
import { type Stride, type View, walkingSheet } from "./sheet.js";

const SIZE = 28;
const MIDDLE = SIZE / 2;
const GROUND = SIZE - 1;
const LETTERS = { p: ROSE[2], w: LINEN[4], a: LINEN[2], r: RED[2], y: AMBER[3], k: INK };

/** A four-legged animal. Sizes are radii in pixels, and patterns are drawn as seen facing west. */
export interface Beast {
  fur: Ramp;
  /** The head and legs, where they differ from the body. */
  face?: Ramp;
  length: number;
  girth: number;
  legs: number;
  head: number;
  /** How far the head is carried above the middle of the body. */
  neck: number;
  snout: string;
  ear: string;
  tail: string;
  eyes?: Color;
}

export function part(rows: string, ramp: Ramp): Bitmap {
  const lines = rows.split(" ");
  return new Bitmap(Math.max(...lines.map((line) => line.length)), lines.length).pattern(0, 0, rows, ramp, LETTERS);
}

function side(beast: Beast, stride: Stride): Bitmap {
  const { fur, face = fur, length, girth, legs, head, eyes = INK } = beast;
  const frame = new Bitmap(SIZE, SIZE);
  const bodyY = GROUND - legs - girth + 1;
  const [headX, headY] = [MIDDLE - length + 1, bodyY - beast.neck + Math.abs(stride)];
  for (const far of [1, 0]) {
    for (const end of [-1, 1]) {
      const left = MIDDLE + end * (length - 3) + far + stride * end * (far ? 1 : -1);
      frame.rect(
        left,
        bodyY,
        legs > 2 ? 2 : 1,
        GROUND - bodyY,
        (_, y) => face[far || y === GROUND - bodyY - 1 ? 1 : 2],
      );
    }
  }
  const [tail, ear, snout] = [part(beast.tail, fur), part(beast.ear, face), part(beast.snout, face)];
  frame.draw(tail, MIDDLE + length, bodyY - tail.height + 1 + Math.max(0, stride));
  frame.ball(MIDDLE + 1, bodyY, length, girth, fur).ball(headX + 2, (headY + bodyY) / 2, head - 1, head, fur);
  frame.ball(headX, headY, head, head, face).draw(ear, headX, headY - head - ear.height + 1);
  return frame.draw(snout, headX - head - snout.width + 2, headY - 1).dot(headX - 2, headY - 1, eyes);
}

function endOn(beast: Beast, view: View, stride: Stride): Bitmap {
  const { fur, face = fur, girth, legs, head, eyes = INK } = beast;
  const frame = new Bitmap(SIZE, SIZE);
  const depth = Math.round((girth + beast.length) / 2);
  const bodyY = GROUND - legs - depth + 1;
  const headY = (view === "south" ? bodyY + 1 : bodyY - depth + 2) - (beast.neck >> 1) + Math.abs(stride);
  const [tail, ear] = [part(beast.tail, fur), part(beast.ear, face)];
  const earY = headY - head - ear.height + 2;
  const skull = new Bitmap(SIZE, SIZE)
    .ball(MIDDLE, headY, head + 1, head, face)
    .draw(ear, MIDDLE + head - 1, earY)
    .draw(ear.mirrored(), MIDDLE - head + 1 - ear.width, earY)
    .outlined(face[0]);
  frame.rect(MIDDLE - girth + 1, bodyY, 2, GROUND - bodyY - Number(stride > 0), face[1]);
  frame.rect(MIDDLE + girth - 3, bodyY, 2, GROUND - bodyY - Number(stride < 0), face[1]);
  if (view === "north") frame.draw(skull);
  else frame.draw(tail, MIDDLE + stride, bodyY - depth - tail.height + 1);
  frame.ball(MIDDLE, bodyY, girth + 1, depth, fur);
  if (view === "north") return frame.draw(tail, MIDDLE - 1 + stride, bodyY + depth - tail.height - 1);
  frame.draw(skull);
  const tusks = beast.snout.includes("w") ? "w" : "4";
  const nose = beast.snout.includes("p") ? ROSE[2] : INK;
  return frame.pattern(MIDDLE - 2, headY - 1, `e..e .44 ${tusks}nn${tusks}`, face, { ...LETTERS, e: eyes, n: nose });
}

export const beastSheet = (beast: Beast) =>
  walkingSheet((view, stride) => (view === "west" ? side(beast, stride) : endOn(beast, view, stride)));
