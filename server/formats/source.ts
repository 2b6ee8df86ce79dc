import type { Position } from "./problem.js";
import { quoted } from "./report.js";
import { lastAtMost } from "./sorted.js";

/** The keys and indexes that lead from a file's top value to one inside it. */
export type Path = readonly (string | number)[];

/** Word processors put these for straight quotes. */
export const CURLY_QUOTE = /^[“”„‘’]/;

/** A file's text. Its lines are counted only when a position is asked for, which most reads never do. */
export class Source {
  private lineStarts?: number[];

  constructor(
    readonly file: string,
    readonly text: string,
  ) {}

  positionAt(offset: number): Position {
    this.lineStarts ??= findLineStarts(this.text);
    const index = lastAtMost(this.lineStarts, offset, (start) => start);
    return { file: this.file, line: index + 1, column: offset - this.lineStarts[index]! + 1 };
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

const [LF, CR] = [10, 13];

function findLineStarts(text: string): number[] {
  const starts = [0];
  for (let offset = 1; offset <= text.length; offset++) {
    const before = text.charCodeAt(offset - 1);
    if (before === LF || (before === CR && text.charCodeAt(offset) !== LF)) starts.push(offset);
  }
  return starts;
}
