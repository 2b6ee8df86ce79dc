import { isQuote, type Scanner } from "./scanner.js";

const PLAIN_IN_DOUBLE = /[^"\\\r\n]*/y;
const PLAIN_IN_SINGLE = /[^'\\\r\n]*/y;
const LINE_BREAK = /\r\n?|\n/y;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|0(?!\d)|\r\n|[^ux\d])/y;
const IDLE_ESCAPE = /\\(?![bfnrtuvx])\p{L}/uy;
const STRAY_AFTER_QUOTE = /[\p{L}\p{N}]/uy;
const STRAY_ON_LAST_LINE = /[ \t]*(?![\s,:\]}"']|\/[/*])./y;
const ESCAPED: Record<string, string> = {
  ...{ b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v", 0: "\0" },
  // A backslash at the end of a line joins it to the next.
  ...{ "\r\n": "", "\r": "", "\n": "", "\u2028": "", "\u2029": "" },
};

/** Reads one quoted string, and folds it if it spans lines. */
export function readQuoted(scanner: Scanner): string {
  const start = scanner.offset;
  const quote = scanner.char;
  const plain = quote === '"' ? PLAIN_IN_DOUBLE : PLAIN_IN_SINGLE;
  scanner.offset++;
  const simple = scanner.take(plain);
  const text = scanner.char === quote ? simple : readLines(scanner, start, plain);
  scanner.offset++;
  // A forgotten quote pairs up with the opening quote of the next string, whose text is then left stranded.
  if (text !== simple && scanner.hasLineBreakSince(start) && scanner.sees(STRAY_ON_LAST_LINE)) {
    const cause = `This string runs on to line ${scanner.lineAt(scanner.offset)}, so it is probably not closed.`;
    scanner.fail(start, `${cause} Add ${quote} where it ends.`);
  }
  if (scanner.sees(STRAY_AFTER_QUOTE)) {
    const advice = `Write \\${quote} for a quote inside a string, or add the quote or comma that is missing.`;
    scanner.fail(scanner.offset - 1, `This quote ends a string, but text follows it. ${advice}`);
  }
  return text;
}

function readLines(scanner: Scanner, start: number, plain: RegExp): string {
  const quote = scanner.text[start];
  const lines: string[] = [];
  scanner.offset = start + 1;
  let lineStart = scanner.offset;
  for (;;) {
    scanner.take(plain);
    if (scanner.char === "") scanner.fail(start, `This string is never closed. Add ${quote} where it ends.`);
    if (scanner.char === "\\") {
      skipEscape(scanner);
      continue;
    }
    lines.push(scanner.text.slice(lineStart, scanner.offset));
    if (!scanner.take(LINE_BREAK)) return lines.length === 1 ? withoutEscapes(lines[0]!) : fold(lines);
    lineStart = scanner.offset;
  }
}

function skipEscape(scanner: Scanner): void {
  if (scanner.sees(IDLE_ESCAPE)) {
    scanner.warn(scanner.offset, "This backslash is dropped. Write / in a path, or \\\\ for a backslash.");
  }
  if (scanner.take(ESCAPE)) return;
  const advice = "Write \\\\ for a backslash, or a character's code as in \\u00e9 or \\xe9.";
  scanner.error(scanner.offset++, `This backslash starts no valid escape. ${advice}`);
}

export function withoutEscapes(raw: string): string {
  if (!raw.includes("\\")) return raw;
  return raw.replace(/\\(u.{4}|x..|\r\n|.|$)/gs, (_, code: string) => {
    if (code[0] === "u" || code[0] === "x") return String.fromCharCode(Number.parseInt(code.slice(1), 16));
    return ESCAPED[code] ?? code;
  });
}

function fold(lines: string[]): string {
  const pieces: string[] = [];
  lines.forEach((line, index) => {
    const text = withoutEscapes(line.trim());
    if (text) append(pieces, text);
    // The first and last lines hold a quote, so they are never empty lines.
    else if (index > 0 && index < lines.length - 1) pieces.push("\n");
  });
  return pieces.join("");
}

function append(pieces: string[], text: string): void {
  const last = pieces.at(-1);
  const isSpaced = last === undefined || last.endsWith(" ") || last.endsWith("\n") || text.startsWith(" ");
  pieces.push(isSpaced ? text : ` ${text}`);
}

/** Reads a string and those that stand beside it, and stops straight after the last. */
export function readJoined(scanner: Scanner, isInList: boolean): string {
  const pieces = [readQuoted(scanner)];
  let end = scanner.offset;
  let firstJoin: number | undefined;
  while (isQuote(scanner.next())) {
    const start = scanner.offset;
    const text = readQuoted(scanner);
    const textEnd = scanner.offset;
    // That was the next key, after a forgotten comma.
    if (scanner.next() === ":") break;
    if (text) append(pieces, text);
    firstJoin ??= start;
    end = textEnd;
  }
  scanner.offset = end;
  if (firstJoin === undefined) return pieces[0]!;
  if (isInList) {
    const message = "This string is joined to the one before it. Put a comma between them if they are two items.";
    scanner.warn(firstJoin, message);
  }
  return pieces.join("");
}
