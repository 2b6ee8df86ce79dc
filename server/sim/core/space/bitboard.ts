import type { Box } from "./geometry.js";

export interface Grid {
  readonly width: number;
  readonly height: number;
  readonly blocked: Uint8Array;
}

const lowestBit = (word: number) => 31 - Math.clz32(word & -word);

/** A map's rows, or its columns, with a bit set for each open tile, so that a scan takes 32 tiles at a time. */
export class Bitboard {
  /** Words in a line. The last is empty, as is a line beyond each edge, so no scan needs a test for the edge. */
  private readonly stride: number;
  private readonly words: Int32Array;

  /** `original` is that of an equal grid. */
  constructor(
    private readonly grid: Grid,
    private readonly lines: "rows" | "columns",
    original?: Bitboard,
  ) {
    const { width, height } = grid;
    const [count, length] = lines === "rows" ? [height, width] : [width, height];
    this.stride = ((length + 31) >> 5) + 1;
    this.words = original?.words.slice() ?? new Int32Array((count + 2) * this.stride + 2);
    if (!original) this.mend({ left: 0, top: 0, right: width - 1, bottom: height - 1 });
  }

  /** Call when tiles of the box have changed. */
  mend({ left, top, right, bottom }: Box): void {
    const { width, height, blocked } = this.grid;
    for (let y = top & -32; y <= bottom; y += 32) {
      const down = Math.min(32, height - y);
      for (let x = left & -32; x <= right; x += 32) {
        const across = Math.min(32, width - x);
        const corner = y * width + x;
        if (this.lines === "rows")
          for (let row = 0; row < down; row++)
            this.words[this.startOf(y + row) + (x >> 5)] = pack(blocked, corner + row * width, 1, across);
        else
          for (let column = 0; column < across; column++)
            this.words[this.startOf(x + column) + (y >> 5)] = pack(blocked, corner + column, width, down);
      }
    }
  }

  /** The position may be one tile off the map. */
  isOpen(line: number, at: number): boolean {
    return ((this.words[this.startOf(line) + (at >> 5)]! >>> (at & 31)) & 1) === 1;
  }

  /** Writes the positions where a line changes from wall to open or back, which come in pairs, and gives their count. */
  edgesOf(line: number, edges: Int32Array): number {
    const { words, stride } = this;
    const start = this.startOf(line);
    let count = 0;
    for (let index = 0; index < stride; index++) {
      const word = words[start + index]!;
      let changes = word ^ ((word << 1) | (words[start + index - 1]! >>> 31));
      for (; changes !== 0; changes ^= changes & -changes) edges[count++] = index * 32 + lowestBit(changes);
    }
    return count;
  }

  /** The next position in the direction of `step` that is a wall, or where a wall beside the line has just ended. */
  scan(line: number, from: number, step: number): number {
    const { words, stride } = this;
    const start = this.startOf(line);
    let at = start + (from >> 5);
    if (step > 0) {
      for (let mask = -2 << (from & 31); ; mask = -1, at++) {
        const one = words[at - stride]! & ~((words[at - stride]! << 1) | (words[at - stride - 1]! >>> 31));
        const other = words[at + stride]! & ~((words[at + stride]! << 1) | (words[at + stride - 1]! >>> 31));
        const stops = (~words[at]! | one | other) & mask;
        if (stops !== 0) return (at - start) * 32 + lowestBit(stops);
      }
    }
    for (let mask = ~(-1 << (from & 31)); ; mask = -1, at--) {
      const one = words[at - stride]! & ~((words[at - stride]! >>> 1) | (words[at - stride + 1]! << 31));
      const other = words[at + stride]! & ~((words[at + stride]! >>> 1) | (words[at + stride + 1]! << 31));
      const stops = (~words[at]! | one | other) & mask;
      if (stops !== 0) return (at - start) * 32 + 31 - Math.clz32(stops);
    }
  }

  private startOf(line: number): number {
    return (line + 1) * this.stride + 1;
  }
}

function pack(blocked: Uint8Array, first: number, step: number, count: number): number {
  let word = 0;
  for (let bit = 0, tile = first; bit < count; bit++, tile += step) word |= ((blocked[tile]! - 1) >>> 31) << bit;
  return word;
}
