import { quoted } from "../report.js";
import { CURLY_QUOTE } from "../source.js";
import { isQuote, type Scanner } from "./scanner.js";
import { readQuoted, withoutEscapes } from "./strings.js";
import type { Span } from "./tree.js";

const BARE_KEY = /.*?(?=[:"']|\/[/*]|$)/my;
const FIRST_WORD = /[^\s=,:"'[\]{}]+/y;
const WORDS_BEFORE_VALUE = /[^\r\n=,:"'[\]{}]+(?=[="'[{])/y;
const KEY_WITH_QUOTE = /[^\s:,"'][^\r\n:,"']*(?<! )["'][^\r\n:,"]*(?=:)/y;
const EQUALS_SIGN = /=/y;

/** Text that is plainly a key and its colon. It steers recovery from errors, and never decides what is valid. */
export const KEY_AHEAD = /(?:"[^"\\\r\n]*" *|'[^'\\\r\n]*' *|[^\r\n:,/"'[\]{}]+):/y;

export interface Key extends Span {
  name: string;
}

/** Reads a key and its colon. Gives nothing for text that has neither a colon nor a value. */
export function readKey(scanner: Scanner): Key | undefined {
  const start = scanner.offset;
  if ("[{:".includes(scanner.char)) {
    scanner.fail(start, `A key is missing before ${scanner.shown}. Write key: value between braces.`);
  }
  const isQuoted = isQuote(scanner.char);
  const written = isQuoted ? readQuoted(scanner) : scanner.take(BARE_KEY).trimEnd();
  const end = isQuoted ? scanner.offset : start + written.length;
  if (scanner.next() === ":") {
    scanner.offset++;
    return { start, end, name: isQuoted ? written : bareName(scanner, start, written) };
  }
  scanner.offset = isQuoted ? end : start;
  if (isQuoted) return withoutColon(scanner, start, written);
  const name = scanner.take(KEY_WITH_QUOTE);
  if (!name) return withoutColon(scanner, start, (scanner.take(WORDS_BEFORE_VALUE) || scanner.take(FIRST_WORD)).trim());
  scanner.error(start, `The key ${quoted(name)} holds a quote. Remove it, or put the whole key in quotes.`);
  return { start, end: scanner.offset++, name };
}

function bareName(scanner: Scanner, start: number, written: string): string {
  if (CURLY_QUOTE.test(written))
    scanner.error(start, "Curly quotes do not enclose a key. Use straight quotes, or none.");
  // A key runs to its colon, so one that has lost its colon swallows the key after it.
  if (written.includes(",")) {
    scanner.warn(start, `${quoted(written)} is read as one key. Add a colon if it is two, or else put it in quotes.`);
  }
  // JSON5 allows \u escapes in a key without quotes.
  return written.includes("\\u") ? written.replace(/\\u[\da-fA-F]{4}/g, withoutEscapes) : written;
}

function withoutColon(scanner: Scanner, start: number, name: string): Key | undefined {
  const end = scanner.offset;
  if (end === start) scanner.fail(start, `A key is missing before ${scanner.shown}. Write key: value.`);
  scanner.error(start, `A colon is missing after the key ${quoted(name)}. Write key: value, with the key on one line.`);
  const char = scanner.next();
  if (",]}".includes(char) || (scanner.hasLineBreakSince(end) && scanner.sees(KEY_AHEAD))) return undefined;
  scanner.take(EQUALS_SIGN);
  return { start, end, name };
}

export function refuseKeyInList(scanner: Scanner, offset: number): never {
  const advice = "Close the list with ] before it, put the key between braces, or put quotes round it if it is text.";
  return scanner.fail(offset, `A list cannot hold a key. ${advice}`);
}
