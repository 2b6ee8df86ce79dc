import type { Bitboard } from "./bitboard.js";
import type { Box, Spot } from "./geometry.js";
import type { Terrain } from "./terrain.js";

// The fields of a point.
const X = 0;
const Y = 1;
const HEADING = 2;
/** Where its record is in `links`, or 0 until it has been scanned from. */
const LINKS = 3;
const FIELDS = 4;

// The fields of a record of links: the box that the scan read, how many points it found, and then those points.
const LEFT = 0;
const TOP = 1;
const RIGHT = 2;
const BOTTOM = 3;
const COUNT = 4;
export const FIRST_LINK = 5;

/** The point that stands for the start of a route, from which a walk may go any way. */
export const START = 0;

const headingOf = (dx: number, dy: number) => (dx !== 0 ? 1 + dx : 2 + dy);

export function withRoom(numbers: Int32Array, length: number): Int32Array {
  if (length <= numbers.length) return numbers;
  const larger = new Int32Array(length * 2);
  larger.set(numbers);
  return larger;
}

/**
 * The graph of jump point search (Harabor and Grastien). A point is a tile just past the end of a wall, with the
 * heading in which it is reached, and a shortest walk need turn nowhere else. A link is a sweep and then a straight
 * line. A sweep is diagonal, or without diagonals it is north or south.
 *
 * Links are found as routes need them, so a point's number depends on what was asked before, and must never decide
 * between two routes.
 */
export class JumpPoints {
  /** Records, one after another. It is replaced as it grows. */
  links: Int32Array = new Int32Array(256);
  private linksEnd = 1;
  private points: Int32Array = new Int32Array(256);
  private count = START + 1;
  /** Points by row, and then by column and heading. One map for all would stall a tick when it grew. */
  private readonly numbers: (Map<number, number> | undefined)[];
  private readonly rows: Bitboard;
  private readonly columns: Bitboard | undefined;
  /** The record that a scan is writing. */
  private record = 0;

  constructor(terrain: Terrain) {
    this.numbers = new Array(terrain.height);
    this.rows = terrain.rows;
    this.columns = terrain.diagonals ? terrain.columns : undefined;
  }

  /** How many numbers it holds, as a measure of its memory. */
  get size(): number {
    return this.count * FIELDS + this.linksEnd;
  }

  xOf(point: number): number {
    return this.points[point * FIELDS + X]!;
  }

  yOf(point: number): number {
    return this.points[point * FIELDS + Y]!;
  }

  /** Where a record's links end. */
  endOf(record: number): number {
    return record + FIRST_LINK + this.links[record + COUNT]!;
  }

  /** About how long its scan took, in the time that it takes to follow a link. */
  workOf(record: number): number {
    const { links } = this;
    const across = links[record + RIGHT]! - links[record + LEFT]!;
    return 2 + links[record + COUNT]! + (((across + 32) * (links[record + BOTTOM]! - links[record + TOP]!)) >> 8);
  }

  /** Whether its scan came by a spot. If not, no shortest walk needs a link from there to the spot. */
  covers(record: number, { x, y }: Spot): boolean {
    const { links } = this;
    return (
      x > links[record + LEFT]! && x < links[record + RIGHT]! && y > links[record + TOP]! && y < links[record + BOTTOM]!
    );
  }

  /** Forgets the links that depend on the tiles of a box. */
  forget({ left, top, right, bottom }: Box): void {
    const { points, links } = this;
    for (let at = LINKS; at < this.count * FIELDS; at += FIELDS) {
      const record = points[at]!;
      if (links[record + TOP]! > bottom || links[record + BOTTOM]! < top) continue;
      if (links[record + LEFT]! <= right && links[record + RIGHT]! >= left) points[at] = 0;
    }
  }

  /** The record of a point's links. */
  linksOf(point: number): number {
    return this.points[point * FIELDS + LINKS] || this.link(point);
  }

  /** The record of the links from any spot, which lasts only until the next scan. */
  linksFrom({ x, y }: Spot): number {
    this.beginRecord(x, y);
    for (let side = -1; side <= 1; side += 2) {
      this.jump(x, y, side, 0);
      if (this.columns) {
        this.jump(x, y, 0, side);
        this.sweep(x, y, side, -1);
        this.sweep(x, y, side, 1);
      } else this.sweep(x, y, 0, side);
    }
    return this.record;
  }

  private link(point: number): number {
    const { rows } = this;
    const x = this.xOf(point);
    const y = this.yOf(point);
    const heading = this.points[point * FIELDS + HEADING]!;
    const dx = heading & 1 ? 0 : heading - 1;
    const dy = heading & 1 ? heading - 2 : 0;
    this.beginRecord(x, y);
    this.jump(x, y, dx, dy);
    for (let side = -1; side <= 1; side += 2) {
      const sideX = dx === 0 ? side : 0;
      const sideY = dx === 0 ? 0 : side;
      // A walk turns only round the end of a wall: anywhere else it could have turned sooner.
      if (rows.isOpen(y + sideY - dy, x + sideX - dx)) continue;
      if (this.columns) {
        this.jump(x, y, sideX, sideY);
        this.sweep(x, y, dx + sideX, dy + sideY);
      } else this.sweep(x, y, 0, sideY);
    }
    this.linksEnd = this.endOf(this.record);
    this.points[point * FIELDS + LINKS] = this.record;
    return this.record;
  }

  private beginRecord(x: number, y: number): void {
    const record = this.linksEnd;
    const links = withRoom(this.links, record + FIRST_LINK);
    links[record + LEFT] = x - 1;
    links[record + TOP] = y - 1;
    links[record + RIGHT] = x + 1;
    links[record + BOTTOM] = y + 1;
    links[record + COUNT] = 0;
    this.links = links;
    this.record = record;
  }

  private sweep(fromX: number, fromY: number, dx: number, dy: number): void {
    const { rows } = this;
    let x = fromX;
    let y = fromY;
    while (rows.isOpen(y + dy, x) && (dx === 0 || (rows.isOpen(y, x + dx) && rows.isOpen(y + dy, x + dx)))) {
      x += dx;
      y += dy;
      this.jump(x, y, dx || -1, 0);
      if (dx === 0) this.jump(x, y, 1, 0);
      else this.jump(x, y, 0, dy);
    }
  }

  /** Goes straight on to a wall, or to a point, which it links to. */
  private jump(fromX: number, fromY: number, dx: number, dy: number): void {
    const { links, record } = this;
    const x = dx === 0 ? fromX : this.rows.scan(fromY, fromX, dx);
    const y = dx === 0 ? this.columns!.scan(fromX, fromY, dy) : fromY;
    if (x <= links[record + LEFT]!) links[record + LEFT] = x - 1;
    if (x >= links[record + RIGHT]!) links[record + RIGHT] = x + 1;
    if (y <= links[record + TOP]!) links[record + TOP] = y - 1;
    if (y >= links[record + BOTTOM]!) links[record + BOTTOM] = y + 1;
    if (this.rows.isOpen(y, x)) this.addLink(x, y, headingOf(dx, dy));
  }

  private addLink(x: number, y: number, heading: number): void {
    this.numbers[y] ??= new Map();
    const row = this.numbers[y];
    let point = row.get(x * 4 + heading);
    if (point === undefined) {
      point = this.count++;
      row.set(x * 4 + heading, point);
      this.points = withRoom(this.points, this.count * FIELDS);
      this.points[point * FIELDS + X] = x;
      this.points[point * FIELDS + Y] = y;
      this.points[point * FIELDS + HEADING] = heading;
    }
    const end = this.endOf(this.record);
    this.links = withRoom(this.links, end + 1);
    this.links[end] = point;
    this.links[this.record + COUNT]!++;
  }
}
