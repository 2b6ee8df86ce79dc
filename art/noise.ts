/** A number in [0, 1) that depends only on its arguments, so the art comes out the same every time. */
export function noise(x: number, y: number, seed = 0): number {
  let hash = Math.imul(x + 101, 0x27d4eb2d) ^ Math.imul(y + 977, 0x165667b1) ^ Math.imul(seed + 13, 0x2c1b3c6d);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/** `count` points scattered over a rectangle. */
export const scatter = (count: number, width: number, height: number, seed: number): [x: number, y: number][] =>
  Array.from({ length: count }, (_, index) => [
    Math.floor(noise(index, 0, seed) * width),
    Math.floor(noise(index, 1, seed) * height),
  ]);
