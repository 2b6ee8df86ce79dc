import { type Box, boxOf, intersects, isWithin, type Spot } from "./geometry.js";
import type { Terrain } from "./terrain.js";

/** Finds what is near a tile, by keeping things in square cells. */
export class SpatialIndex<T extends Spot> {
  private readonly columns: number;
  private readonly rows: number;
  private readonly cells: (T[] | undefined)[];
  /** How far the largest body so far extends from the tile by which it is filed. */
  private overhang = 0;

  /** A cell's side is two to the power of `shift`. */
  constructor(
    { width, height }: Terrain,
    private readonly shift: number,
  ) {
    this.columns = (width >> shift) + 1;
    this.rows = (height >> shift) + 1;
    this.cells = new Array(this.columns * this.rows).fill(undefined);
  }

  add(thing: T): void {
    const index = this.cellAt(thing.x, thing.y);
    this.overhang = Math.max(this.overhang, (thing.size ?? 1) - 1);
    if (!this.cells[index]?.push(thing)) this.cells[index] = [thing];
  }

  remove(thing: T, x = thing.x, y = thing.y): void {
    const cell = this.cells[this.cellAt(x, y)]!;
    const index = cell.indexOf(thing);
    const last = cell.pop()!;
    if (last !== thing) cell[index] = last;
  }

  /** Call after changing a thing's position. */
  moved(thing: T, fromX: number, fromY: number): void {
    if (((thing.x ^ fromX) | (thing.y ^ fromY)) >> this.shift === 0) return;
    this.remove(thing, fromX, fromY);
    this.add(thing);
  }

  /** A thing's place in its cell, which is the order in which `near` finds them. */
  rankOf(thing: T): number {
    return this.cells[this.cellAt(thing.x, thing.y)]!.indexOf(thing);
  }

  sort(rankOf: (thing: T) => number): void {
    for (const cell of this.cells) cell?.sort((a, b) => rankOf(a) - rankOf(b));
  }

  /** Everything that has a tile within `radius` of a tile of `centre`. */
  near(centre: Spot, radius: number): T[] {
    const found: T[] = [];
    this.search(centre, radius, found);
    return found;
  }

  /** Everything that has a tile in a box. */
  within(box: Box): T[] {
    const { shift, columns, overhang } = this;
    const found: T[] = [];
    const [left, right] = [Math.max(0, box.left - overhang) >> shift, Math.min(columns - 1, box.right >> shift)];
    const bottom = Math.min(this.rows - 1, box.bottom >> shift);
    for (let row = Math.max(0, box.top - overhang) >> shift; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const cell = this.cells[row * columns + column];
        if (cell) for (const thing of cell) if (intersects(box, boxOf(thing))) found.push(thing);
      }
    }
    return found;
  }

  hasAnyAround(centre: Spot, radius: number): boolean {
    return this.search(centre, radius);
  }

  /** With no list to fill, it stops at the first. */
  private search(centre: Spot, radius: number, found?: T[]): boolean {
    const { shift, columns } = this;
    const before = radius + this.overhang;
    const after = radius + (centre.size ?? 1) - 1;
    const left = Math.max(0, centre.x - before) >> shift;
    const right = Math.min(columns - 1, (centre.x + after) >> shift);
    const bottom = Math.min(this.rows - 1, (centre.y + after) >> shift);
    for (let row = Math.max(0, centre.y - before) >> shift; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const cell = this.cells[row * columns + column];
        if (cell) for (const thing of cell) if (isWithin(centre, thing, radius) && !found?.push(thing)) return true;
      }
    }
    return false;
  }

  private cellAt(x: number, y: number): number {
    return (y >> this.shift) * this.columns + (x >> this.shift);
  }
}
