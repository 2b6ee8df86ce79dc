import type { Position } from "./problem.js";
import { quoted } from "./report.js";

/** The keys and indexes that lead from a file's top value to one inside it. */
export type Path = readonly (string | number)[];

/** Word processors put these for straight quotes. */
export const CURLY_QUOTE = /^[“”„‘’]/;

/** A file's text. Its lines are counted only when a position is asked for, which most reads never do. */
export class Source {
  private lineStarts?: Uint32Array;

  constructor(
    readonly file: string,
    readonly text: string,
  ) {}

  positionAt(offset: number): Position {
    this.lineStarts ??= findLineStarts(this.text);
    const index = lastAtMost(this.lineStarts, offset, (start) => start);
    return { file: this.file, line: index + 1, column: offset - this.lineStarts[index]! + 1 };
  }

  /** It is -1 for a line that the text does not have. */
  offsetAt({ line, column }: Pick<Position, "line" | "column">): number {
    this.lineStarts ??= findLineStarts(this.text);
    return (this.lineStarts[line - 1] ?? -column) + column - 1;
  }

  /** The rest of the line, for a message. */
  quoteAt(offset: number): string {
    return quoted(this.text.slice(offset, offset + 41).split(/[\r\n]/)[0]!);
  }

  /** The offset after what a sticky pattern matches at `offset`, or `offset` itself if it does not match. */
  endOf(pattern: RegExp, offset: number): number {
    pattern.lastIndex = offset;
    return pattern.test(this.text) ? pattern.lastIndex : offset;
  }
}

/** They are counted first, because a list that grows takes several times the memory. */
function findLineStarts(text: string): Uint32Array {
  const lineBreak = /\r\n?|\n/g;
  let lines = 1;
  while (lineBreak.test(text)) lines++;
  const starts = new Uint32Array(lines);
  for (let line = 1; lineBreak.test(text); line++) starts[line] = lineBreak.lastIndex;
  return starts;
}

/** The index of the last item whose key is at most `target`, or -1. The items are in order of key. */
export function lastAtMost<T>(items: ArrayLike<T>, target: number, keyOf: (item: T) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyOf(items[middle]!) <= target) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
