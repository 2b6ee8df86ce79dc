import type { Steps } from "../steps.js";
import type { Bitboard, Grid } from "./bitboard.js";
import type { Box } from "./geometry.js";

interface ScannedGrid extends Grid {
  readonly rows: Bitboard;
}

const SHIFT = 5;
const BAND_ROWS = 1 << SHIFT;

// The fields of a run of open tiles in a row. It ends before `END`.
const START = 0;
const END = 1;
const PART = 2;
const FIELDS = 3;

interface Runs {
  readonly runs: Int32Array;
  /** Where each row's runs begin, and then where the last row's end. */
  readonly rows: readonly number[];
}

/** Some rows of the map. Its parts are the groups of tiles that are joined inside it, in the order of their first tiles. */
interface Band extends Runs {
  /** By part. */
  readonly sizes: Int32Array;
}

/** A union-find in which a group is known by its lowest member. */
class Groups {
  private readonly parents: Int32Array;

  constructor(count: number) {
    this.parents = new Int32Array(count);
    for (let member = 0; member < count; member++) this.parents[member] = member;
  }

  /** Unites the parts that touch between two rows. A part is the member of its number plus its band's base. */
  uniteRows(upper: Runs, upperRow: number, upperBase: number, lower: Runs, lowerRow: number, lowerBase: number): void {
    const above = upper.runs;
    const below = lower.runs;
    const aboveEnd = upper.rows[upperRow + 1]!;
    const belowEnd = lower.rows[lowerRow + 1]!;
    for (let one = upper.rows[upperRow]!, other = lower.rows[lowerRow]!; one < aboveEnd && other < belowEnd; ) {
      if (above[one + START]! < below[other + END]! && below[other + START]! < above[one + END]!)
        this.unite(upperBase + above[one + PART]!, lowerBase + below[other + PART]!);
      if (above[one + END]! < below[other + END]!) one += FIELDS;
      else other += FIELDS;
    }
  }

  /** Numbers the groups from 0, in order, and gives each member's number. Nothing can be united afterwards. */
  finish(): { numbers: Int32Array; count: number } {
    const numbers = this.parents;
    let count = 0;
    for (let member = 0; member < numbers.length; member++)
      numbers[member] = numbers[member] === member ? count++ : numbers[numbers[member]!]!;
    return { numbers, count };
  }

  private unite(one: number, other: number): void {
    const first = this.rootOf(one);
    const second = this.rootOf(other);
    this.parents[Math.max(first, second)] = Math.min(first, second);
  }

  private rootOf(start: number): number {
    const { parents } = this;
    let member = start;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]!]!;
    return member;
  }
}

// Scratch space, for a row and for a band.
let edges = new Int32Array(0);
let found = new Int32Array(0);

function scanBand(grid: ScannedGrid, top: number): Band {
  if (edges.length <= grid.width) {
    edges = new Int32Array(grid.width + 1);
    found = new Int32Array((edges.length >> 1) * BAND_ROWS * FIELDS);
  }
  const rows = [0];
  let count = 0;
  for (let y = top; y < Math.min(top + BAND_ROWS, grid.height); y++) {
    for (let edge = 0, end = grid.rows.edgesOf(y, edges); edge < end; edge += 2, count++) {
      found[count * FIELDS + START] = edges[edge]!;
      found[count * FIELDS + END] = edges[edge + 1]!;
      found[count * FIELDS + PART] = count;
    }
    rows.push(count * FIELDS);
  }
  const runs = found.slice(0, count * FIELDS);
  const groups = new Groups(count);
  const apart = { runs, rows };
  for (let row = 1; row < rows.length - 1; row++) groups.uniteRows(apart, row - 1, 0, apart, row, 0);
  const parts = groups.finish();
  const sizes = new Int32Array(parts.count);
  for (let run = 0, at = 0; run < count; run++, at += FIELDS) {
    runs[at + PART] = parts.numbers[run]!;
    sizes[runs[at + PART]!]! += runs[at + END]! - runs[at + START]!;
  }
  return { runs, rows, sizes };
}

/** Which tiles a walk joins. After a change only its bands are scanned, and then parts are joined, not tiles. */
export class Regions {
  /** Each is scanned when it is next needed. */
  private readonly bands: (Band | undefined)[];
  /** The region of each part, by its band's base plus its number, and the size of each region. */
  private joined?: { bases: number[]; numbers: Int32Array; sizes: Int32Array };

  /** `original` is that of an equal grid. Nothing in a band is ever changed, so the two can share them. */
  constructor(
    private readonly grid: ScannedGrid,
    original?: Regions,
  ) {
    this.bands = original?.bands.slice() ?? Array.from({ length: Math.ceil(grid.height / BAND_ROWS) });
  }

  /** Call when tiles of the box have changed. */
  forget({ top, bottom }: Box): void {
    this.bands.fill(undefined, top >> SHIFT, (bottom >> SHIFT) + 1);
    this.joined = undefined;
  }

  /** Scans ahead, a band in each step. */
  *prepare(): Steps {
    for (let index = 0; index < this.bands.length; index++) {
      if (this.bands[index]) continue;
      this.band(index);
      yield;
    }
  }

  /** Regions are numbered from 1, in the order of their first tiles. Anything else has 0. */
  labelOf(tile: number): number {
    const { width, blocked } = this.grid;
    if (blocked[tile] !== 0) return 0;
    const y = (tile / width) | 0;
    const x = tile - y * width;
    const { runs, rows } = this.band(y >> SHIFT);
    const row = y & (BAND_ROWS - 1);
    let at = rows[row]!;
    for (let count = (rows[row + 1]! - at) / FIELDS; count > 1; count -= count >> 1) {
      const middle = at + (count >> 1) * FIELDS;
      if (runs[middle + START]! <= x) at = middle;
    }
    const { bases, numbers } = this.joined ?? this.join();
    return numbers[bases[y >> SHIFT]! + runs[at + PART]!]! + 1;
  }

  sizeOf(label: number): number {
    return (this.joined ?? this.join()).sizes[label - 1] ?? 0;
  }

  private band(index: number): Band {
    this.bands[index] ??= scanBand(this.grid, index * BAND_ROWS);
    return this.bands[index];
  }

  private join() {
    const bands = this.bands.map((_, index) => this.band(index));
    const bases = [0];
    for (const { sizes } of bands) bases.push(bases.at(-1)! + sizes.length);
    const groups = new Groups(bases.at(-1)!);
    for (let band = 1; band < bands.length; band++)
      groups.uniteRows(bands[band - 1]!, BAND_ROWS - 1, bases[band - 1]!, bands[band]!, 0, bases[band]!);
    const { numbers, count } = groups.finish();
    const sizes = new Int32Array(count);
    let member = 0;
    for (const band of bands)
      for (let part = 0; part < band.sizes.length; part++) sizes[numbers[member++]!]! += band.sizes[part]!;
    this.joined = { bases, numbers, sizes };
    return this.joined;
  }
}
