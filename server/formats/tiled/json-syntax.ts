import type { Source } from "../source.js";

export const SPACE = /[ \t\r\n]*/y;
export const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;

/** The offset after the string that starts at `start`, or the end of the text. */
export function stringEnd(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

class Fault {
  constructor(
    readonly offset: number,
    readonly cause: string,
  ) {}
}

/** The first mistake in text that `JSON.parse` has refused and whose nesting is within the limit. */
export function findSyntaxError(source: Source): Fault {
  const { text } = source;
  let offset = 0;

  function next(): string | undefined {
    offset = source.endOf(SPACE, offset);
    return text[offset];
  }

  function expected(what: string): never {
    throw new Fault(offset, offset < text.length ? `${what} should come here` : "the file ends too early");
  }

  function take(char: string, what: string): void {
    if (next() !== char) expected(what);
    offset++;
  }

  function string(): void {
    const end = stringEnd(text, offset);
    try {
      JSON.parse(text.slice(offset, end));
    } catch {
      throw new Fault(offset, "this string is not closed on its line, or holds a bad escape or a control character");
    }
    offset = end;
  }

  function entry(): void {
    if (next() !== '"') expected("a key in double quotes");
    string();
    take(":", "a colon");
    value();
  }

  function container(closer: string, child: () => void): void {
    offset++;
    if (next() !== closer) child();
    while (next() !== closer) {
      take(",", `a comma or ${closer}`);
      child();
    }
    offset++;
  }

  function value(): void {
    const char = next();
    const scalarEnd = source.endOf(SCALAR, offset);
    if (scalarEnd > offset) offset = scalarEnd;
    else if (char === "{") container("}", entry);
    else if (char === "[") container("]", value);
    else if (char === '"') string();
    else expected("a value");
  }

  try {
    value();
    next();
    return new Fault(offset, "the file should end here");
  } catch (thrown) {
    if (thrown instanceof Fault) return thrown;
    throw thrown;
  }
}
