import type { Box } from "./geometry.js";

const SHIFT = 5;
const SIDE = 1 << SHIFT;

interface Grid {
  readonly width: number;
  readonly height: number;
  readonly blocked: Uint8Array;
}

/** A square of the map. Its parts are the groups of tiles that are joined inside it, numbered from 1. */
interface Square {
  /** The part of each tile, or 0 for a wall. */
  readonly parts: Uint16Array;
  /** By part, less 1. */
  readonly sizes: readonly number[];
  readonly firstTiles: readonly number[];
}

const frontier = new Uint16Array(SIDE * SIDE);

function scanSquare({ width, height, blocked }: Grid, left: number, top: number): Square {
  const [across, down] = [Math.min(SIDE, width - left), Math.min(SIDE, height - top)];
  const parts = new Uint16Array(SIDE * SIDE);
  const [sizes, firstTiles]: [number[], number[]] = [[], []];
  const tileOf = (cell: number) => (top + (cell >> SHIFT)) * width + left + (cell & (SIDE - 1));
  let end = 0;
  const spread = (cell: number) => {
    if (parts[cell] || blocked[tileOf(cell)]) return;
    parts[cell] = sizes.length + 1;
    frontier[end++] = cell;
  };
  for (let y = 0; y < down; y++) {
    for (let x = 0; x < across; x++) {
      end = 0;
      spread(y * SIDE + x);
      if (end === 0) continue;
      for (let next = 0; next < end; next++) {
        const cell = frontier[next]!;
        if (cell >= SIDE) spread(cell - SIDE);
        if ((cell & (SIDE - 1)) + 1 < across) spread(cell + 1);
        if ((cell >> SHIFT) + 1 < down) spread(cell + SIDE);
        if (cell & (SIDE - 1)) spread(cell - 1);
      }
      sizes.push(end);
      firstTiles.push(tileOf(frontier[0]!));
    }
  }
  return { parts, sizes, firstTiles };
}

/** Pairs of parts that touch across a border. `step` goes along it, and `edge` is the first square's first cell on it. */
function scanBorder(first: Square, second: Square | undefined, edge: number, step: number): number[] {
  const pairs: number[] = [];
  for (let offset = 0; second && offset < SIDE * step; offset += step) {
    const [one, other] = [first.parts[edge + offset]!, second.parts[offset]!];
    if (one && other && (one !== pairs.at(-2) || other !== pairs.at(-1))) pairs.push(one, other);
  }
  return pairs;
}

function rootIn(roots: Int32Array, start: number): number {
  let part = start;
  while (roots[part] !== part) part = roots[part] = roots[roots[part]!]!;
  return part;
}

function unite(roots: Int32Array, pairs: readonly number[], firstBase: number, secondBase: number): void {
  for (let at = 0; at < pairs.length; at += 2) {
    const one = rootIn(roots, firstBase + pairs[at]!);
    const other = rootIn(roots, secondBase + pairs[at + 1]!);
    if (one < other) roots[other] = one;
    else roots[one] = other;
  }
}

/** Which tiles a walk joins. After a change only its squares are scanned, and then parts are joined, not tiles. */
export class Regions {
  private readonly columns: number;
  private readonly squares: Square[];
  /** By square, its borders to the east and to the south. */
  private readonly east: number[][];
  private readonly south: number[][];
  /** A union-find of all parts. A part's index is its square's base plus its number, and 0 stands for walls. */
  private joined?: { bases: Int32Array; roots: Int32Array };
  private census?: { labels: Map<number, number>; sizes: number[] };

  /** `original` is that of an equal grid. Nothing in a square is ever changed, so the two can share them. */
  constructor(
    private readonly grid: Grid,
    original?: Regions,
  ) {
    this.columns = Math.ceil(grid.width / SIDE);
    this.squares = original?.squares.slice() ?? [];
    this.east = original?.east.slice() ?? [];
    this.south = original?.south.slice() ?? [];
    if (!original) this.mend({ left: 0, top: 0, right: grid.width - 1, bottom: grid.height - 1 });
  }

  /** Call when tiles of the box have changed. */
  mend(box: Box): void {
    const { squares, columns } = this;
    const [left, top, right, bottom] = [box.left >> SHIFT, box.top >> SHIFT, box.right >> SHIFT, box.bottom >> SHIFT];
    for (let row = top; row <= bottom; row++)
      for (let column = left; column <= right; column++)
        squares[row * columns + column] = scanSquare(this.grid, column * SIDE, row * SIDE);
    for (let row = Math.max(0, top - 1); row <= bottom; row++) {
      for (let column = Math.max(0, left - 1); column <= right; column++) {
        const at = row * columns + column;
        this.east[at] = scanBorder(squares[at]!, column + 1 < columns ? squares[at + 1] : undefined, SIDE - 1, SIDE);
        this.south[at] = scanBorder(squares[at]!, squares[at + columns], SIDE * (SIDE - 1), 1);
      }
    }
    this.joined = this.census = undefined;
  }

  /** The same for the tiles of one region, until the next change. */
  rootOf(tile: number): number {
    const { width } = this.grid;
    const y = (tile / width) | 0;
    const x = tile - y * width;
    const at = (y >> SHIFT) * this.columns + (x >> SHIFT);
    const part = this.squares[at]?.parts[(y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))];
    const { bases, roots } = this.joined ?? this.join();
    return part ? rootIn(roots, bases[at]! + part) : 0;
  }

  /** Regions are numbered from 1, in the order of their first tiles. */
  labelOf(tile: number): number {
    return (this.census ?? this.count()).labels.get(this.rootOf(tile)) ?? 0;
  }

  sizeOf(label: number): number {
    return (this.census ?? this.count()).sizes[label] ?? 0;
  }

  private join() {
    const { squares, columns, east, south } = this;
    const bases = new Int32Array(squares.length + columns);
    for (let at = 0; at < squares.length; at++) bases[at + 1] = bases[at]! + squares[at]!.sizes.length;
    const roots = new Int32Array(bases[squares.length]! + 1);
    for (let part = 0; part < roots.length; part++) roots[part] = part;
    for (let at = 0; at < squares.length; at++) {
      unite(roots, east[at]!, bases[at]!, bases[at + 1]!);
      unite(roots, south[at]!, bases[at]!, bases[at + columns]!);
    }
    this.joined = { bases, roots };
    return this.joined;
  }

  private count() {
    const parts = this.squares.flatMap(({ sizes, firstTiles }) =>
      firstTiles.map((tile, index) => ({ tile, size: sizes[index]! })),
    );
    const [labels, sizes] = [new Map<number, number>(), [0]];
    for (const { tile, size } of parts.sort((a, b) => a.tile - b.tile)) {
      const root = this.rootOf(tile);
      if (!labels.has(root)) labels.set(root, sizes.push(0) - 1);
      sizes[labels.get(root)!]! += size;
    }
    this.census = { labels, sizes };
    return this.census;
  }
}
