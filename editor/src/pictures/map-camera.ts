import type { Area, Point, Size } from "../../../client-demo/src/world/geometry.js";

export type { Area, Point, Size };

const MAX_SCALE = 96;
const LARGEST_FIT = 40;

/** The point of the map in the middle of the screen, in tiles, and the pixels to a tile. */
export interface Camera extends Point {
  scale: number;
}

export const within = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

export const fitted = (map: Size, screen: Size): Camera => ({
  x: map.width / 2,
  y: map.height / 2,
  scale: Math.min(LARGEST_FIT, screen.width / (map.width + 1), screen.height / (map.height + 1)),
});

export const shownBy = ({ x, y, scale }: Camera, screen: Size): Area => ({
  x: x - screen.width / scale / 2,
  y: y - screen.height / scale / 2,
  width: screen.width / scale,
  height: screen.height / scale,
});

/** Some of the map always stays on the screen. */
export const panned = (camera: Camera, by: Point, map: Size): Camera => ({
  x: within(camera.x + by.x, 0, map.width),
  y: within(camera.y + by.y, 0, map.height),
  scale: camera.scale,
});

/** The point `about` stays where it is on the screen. */
export function zoomed(camera: Camera, factor: number, about: Point, map: Size, screen: Size): Camera {
  const scale = within(camera.scale * factor, fitted(map, screen).scale / 2, MAX_SCALE);
  const share = 1 - camera.scale / scale;
  return panned({ ...camera, scale }, { x: (about.x - camera.x) * share, y: (about.y - camera.y) * share }, map);
}

/** How far to pan so that a tile is on the screen. */
export function shiftToShow({ x, y }: Point, shown: Area): Point {
  const along = (at: number, from: number, length: number) =>
    at + 0.5 - within(at + 0.5, from + 0.5, from + length - 0.5);
  return { x: along(x, shown.x, shown.width), y: along(y, shown.y, shown.height) };
}
