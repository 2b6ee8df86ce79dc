import type { Report } from "../report.js";
import type { Source } from "../source.js";

const SPACE = /\s+/y;
const LINE_COMMENT = /\/\/.*/y;

export const isQuote = (char: string) => char === '"' || char === "'";

/** A place in a file's text that moves forward as the file is parsed. */
export class Scanner {
  offset = 0;
  readonly text: string;

  constructor(
    readonly source: Source,
    readonly report: Report,
  ) {
    this.text = source.text;
  }

  /** The character here, or "" at the end of the file. */
  get char(): string {
    return this.text.charAt(this.offset);
  }

  /** The text here, for a message. */
  get shown(): string {
    return this.source.quoteAt(this.offset);
  }

  sees(pattern: RegExp): boolean {
    return this.source.endOf(pattern, this.offset) > this.offset;
  }

  take(pattern: RegExp): string {
    const start = this.offset;
    this.offset = this.source.endOf(pattern, start);
    return this.text.slice(start, this.offset);
  }

  /** Moves past spaces and comments, and gives the character after them. */
  next(): string {
    for (;;) {
      const { char, offset } = this;
      if (char === " " || char === "\n") this.offset++;
      else if (char === "/") this.skipComment();
      else if (char < " " || char > "~") this.offset = this.source.endOf(SPACE, offset);
      if (this.offset === offset) return char;
    }
  }

  hasLineBreakSince(start: number): boolean {
    return /[\r\n]/.test(this.text.slice(start, this.offset));
  }

  lineAt(offset: number): number {
    return this.source.positionAt(offset).line;
  }

  warn(offset: number, message: string): void {
    this.report.warn(this.source.positionAt(offset), message);
  }

  error(offset: number, message: string): void {
    this.report.error(this.source.positionAt(offset), message);
  }

  fail(offset: number, message: string): never {
    return this.report.abandonFile(this.source.positionAt(offset), message);
  }

  private skipComment(): void {
    if (this.take(LINE_COMMENT) || !this.text.startsWith("/*", this.offset)) return;
    const end = this.text.indexOf("*/", this.offset + 2);
    if (end < 0) this.fail(this.offset, "This comment is never closed. End it with */.");
    this.offset = end + 2;
  }
}
