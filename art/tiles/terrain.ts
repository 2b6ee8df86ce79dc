import { Bitmap } from "../bitmap.js";
import { noise, scatter } from "../noise.js";
import { type Color, DIRT, GRASS, MOSS, PAVING, type Ramp, WATER, WOOD } from "../palette.js";
import { flat, fourFrames, type Stamp, solid, TILE, tiles } from "./stamp.js";

/** The corners that each tile of a terrain covers: 1 is top left, 2 top right, 4 bottom left and 8 bottom right. */
export const CORNERS = [4, 10, 13, 12, 9, 14, 15, 7, 2, 3, 11, 5, 0, 8, 6, 1];

/** Colours one pixel. `depth` says how many pixels inside the terrain a nearby pixel is; below 0 is outside. */
type Edge = (inside: Color | undefined, depth: (dy: number) => number) => Color | undefined;

function depthAt(corners: number, x: number, y: number, roughness: number): number {
  const ease = (pixel: number) => Math.max(0, Math.min(1, (pixel + 0.5) / TILE));
  const [u, v] = [ease(x), ease(y)];
  const weights = [(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v];
  const cover = weights.reduce((sum, weight, bit) => sum + ((corners >> bit) & 1) * weight, 0);
  // The wobble repeats every tile, so that neighbours meet.
  const wobble = noise((x >> 1) & 7, (y >> 1) & 7, 3) - 0.5;
  return (cover - 0.33) * TILE + wobble * roughness;
}

function cornerSet(texture: Bitmap, roughness: number, edge: Edge): Bitmap {
  const tile = (corners: number) =>
    tiles().fill((x, y) => edge(texture.at(x, y), (dy) => depthAt(corners, x, y + dy, roughness)));
  return Bitmap.grid(4, CORNERS.map(tile));
}

const terrain = (stamp: Stamp): Stamp => ({ ...stamp, isTerrain: true });

export const variants = (count: number, draw: (seed: number) => Bitmap) =>
  Bitmap.grid(
    count,
    Array.from({ length: count }, (_, seed) => draw(seed)),
  );

function turf(ramp: Ramp, seed: number): Bitmap {
  const tile = tiles().fill(ramp[2]);
  for (const [x, y] of scatter(4, 15, 15, seed)) tile.pattern(x, y, (x + y) % 2 ? "3 3" : "11", ramp);
  for (const [x, y] of scatter(seed % 3, 11, 12, seed + 40)) {
    tile.pattern(x, y, seed % 2 ? "3.3 1.1 .1." : "..3.. 3.1.3 1.1.1", ramp);
  }
  return tile;
}

function earth(seed: number): Bitmap {
  const tile = tiles().fill(DIRT[3]);
  for (const [x, y] of scatter(6, 14, 16, seed + 7)) tile.pattern(x, y, x % 3 ? "22" : "44", DIRT);
  for (const [x, y] of scatter(seed % 2, 13, 13, seed + 20)) tile.pattern(x, y, "44. 421 .11", DIRT);
  return tile;
}

const cobbles = (seed: number) =>
  tiles().fill((x, y) => {
    const row = y >> 2;
    const shifted = (x + [0, 3, 1, 4][row]!) % TILE;
    const [stone, across] = shifted < 10 ? [Math.floor(shifted / 5), shifted % 5] : [2, shifted - 10];
    if (y % 4 === 3 || across === 0) return noise(x, y, seed) < 0.04 ? MOSS[3] : PAVING[1];
    const tone = noise(stone, row, stone === 2 ? 0 : seed) < 0.4 ? 2 : 3;
    return PAVING[y % 4 === 0 && across < 4 ? tone + 1 : tone];
  });

function ripples(seed: number, frame: number): Bitmap {
  const tile = tiles().fill(WATER[2]);
  for (const [x, y] of scatter(2, 10, 15, seed + 70)) tile.pattern(x + (frame >> 1), y, "1111", WATER);
  for (const [index, [x, y]] of scatter(2, 11, 14, seed + 60).entries()) {
    tile.pattern(x, y, [".33", "3443", ".3..3 ..33", "."][(frame + index * 2 + seed) % 4]!, WATER);
  }
  return tile;
}

const furrows = tiles().fill((x, y) => {
  const ridge = (y + Math.floor(noise(x >> 1, y >> 3) * 2)) % 8;
  if (noise(x, y, 9) < 0.07) return DIRT[1];
  return ridge > 5 ? DIRT[0] : WOOD[2];
});

/** Sunk below the grass, which shades its top edge. */
const sunken =
  (rim: Color): Edge =>
  (inside, depth) => {
    if (depth(0) < -1) return undefined;
    if (depth(0) < 0) return "#2f624750";
    return depth(0) < 0.8 || depth(-1) < 0.5 ? rim : inside;
  };

const shore =
  (frame: number): Edge =>
  (inside, depth) => {
    if (depth(0) < -1.1) return undefined;
    if (depth(0) < 0) return GRASS[0];
    if (depth(-2) < 0) return DIRT[1];
    if (depth(-4) < 0) return DIRT[0];
    const fromBank = Math.min(depth(0), depth(-4));
    const tide = [0.7, 1.2, 1.7, 1.2][frame]!;
    if (fromBank < tide) return WATER[4];
    return fromBank < tide + 1.8 ? WATER[3] : inside;
  };

export const TERRAIN = {
  dirt: terrain(flat(cornerSet(earth(0), 2.2, sunken(DIRT[2])))),
  cobbles: terrain(flat(cornerSet(cobbles(0), 1.6, sunken(PAVING[1])))),
  moss: terrain(flat(cornerSet(turf(MOSS, 0), 7, (inside, depth) => (depth(0) > 0 ? inside : undefined)))),
  field: terrain(flat(cornerSet(furrows, 1, sunken(WOOD[1])))),
  water: terrain(solid(...fourFrames((frame) => cornerSet(ripples(0, frame), 1, shore(frame))))),
};

/** Whole tiles to mix in, so that the ground does not repeat. */
export const FILLS = {
  grassFill: flat(variants(8, (seed) => turf(GRASS, seed))),
  mossFill: flat(variants(4, (seed) => turf(MOSS, seed + 1))),
  dirtFill: flat(variants(4, earth)),
  cobblesFill: flat(variants(4, cobbles)),
  waterFill: solid(...fourFrames((frame) => variants(3, (seed) => ripples(seed + 1, frame)))),
};
