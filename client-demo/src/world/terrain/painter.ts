import type { Area } from "../geometry.js";

/** Tiles whose picture changes at the time `due`. */
export interface Animated {
  area: Area;
  due: number;
}

/** Draws areas of a map, measured in tiles, on a context whose origin is the map's. */
export interface Painter {
  hasOverhead: boolean;
  paint(context: CanvasRenderingContext2D, area: Area, overhead: boolean, time: number): Animated[];
}
