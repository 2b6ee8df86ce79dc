export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Area = Point & Size;

export const holds = (area: Area, { x, y }: Point, margin = 0) =>
  x >= area.x - margin && y >= area.y - margin && x < area.x + area.width + margin && y < area.y + area.height + margin;

export const distance = (from: Point, to: Point) => Math.hypot(to.x - from.x, to.y - from.y);

/** The middle of an area of tiles, as a tile with a fraction. */
export const middleOf = ({ x, y, width, height }: Area): Point => ({ x: x + (width - 1) / 2, y: y + (height - 1) / 2 });

export function nearest<Thing extends { tile: Point }>(things: Thing[], from: Point): Thing | undefined {
  return things.toSorted((one, other) => distance(from, one.tile) - distance(from, other.tile))[0];
}

export function eachCell({ x, y, width, height }: Area, visit: (x: number, y: number) => void): void {
  for (let row = y; row < y + height; row++) {
    for (let column = x; column < x + width; column++) visit(column, row);
  }
}

/** The part of an area that lies within a map. */
export function clip(area: Area, map: Size): Area {
  const [x, y] = [Math.max(0, area.x), Math.max(0, area.y)];
  return {
    x,
    y,
    width: Math.min(map.width, area.x + area.width) - x,
    height: Math.min(map.height, area.y + area.height) - y,
  };
}
