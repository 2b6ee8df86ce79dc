import { quoted } from "../report.js";
import { CURLY_QUOTE } from "../source.js";
import { KEY_AHEAD, refuseKeyInList } from "./keys.js";
import type { Scanner } from "./scanner.js";
import type { ScalarNode } from "./tree.js";

const WORD = /[\w.+-]+(?=[\s,[\]{}"']|\/[/*]|$)/y;
const DIGITS = /^(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$|^0(?:x[\da-f]+|o[0-7]+|b[01]+)$/i;
const PHRASE = /.+?(?=[,\]}]|\s\/[/*]|$)/my;
const COMMA_IN_SENTENCE = /,[ \t]*(?=[\p{L}\p{N}])/uy;

const LITERALS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
  ["undefined", null],
]);

const NAMED_NUMBERS = new Map([
  ["Infinity", Number.POSITIVE_INFINITY],
  ["NaN", Number.NaN],
  ["MAX_INT", Number.MAX_SAFE_INTEGER],
  ["MAX_FLOAT", Number.MAX_VALUE],
]);

function toNumber(word: string): number | undefined {
  const unsigned = word[0] === "-" || word[0] === "+" ? word.slice(1) : word;
  const size = DIGITS.test(unsigned) ? Number(unsigned) : NAMED_NUMBERS.get(unsigned);
  return size !== undefined && word[0] === "-" ? -size : size;
}

/** Reads a number, `true`, `false` or `null`. Other text without quotes is reported and skipped. */
export function readWord(scanner: Scanner, isInList: boolean): ScalarNode["value"] {
  const start = scanner.offset;
  const word = scanner.take(WORD);
  const value = toNumber(word) ?? LITERALS.get(word);
  if (value !== undefined) return value;
  scanner.offset = start;
  if (isInList && scanner.sees(KEY_AHEAD) && /^\p{L}/u.test(scanner.char)) refuseKeyInList(scanner, start);
  scanner.take(PHRASE);
  if (!isInList) skipRestOfSentence(scanner);
  scanner.error(start, explain(scanner.text.slice(start, scanner.offset).trim()));
  return null;
}

/** The commas of a sentence without quotes would otherwise each start a bad key. */
function skipRestOfSentence(scanner: Scanner): void {
  let end = scanner.offset;
  while (scanner.take(COMMA_IN_SENTENCE) && !scanner.sees(KEY_AHEAD)) {
    scanner.take(PHRASE);
    end = scanner.offset;
  }
  scanner.offset = end;
}

function explain(phrase: string): string {
  const lower = phrase.toLowerCase();
  if (LITERALS.has(lower)) return `${phrase} is not a value. Write ${lower} in small letters, or put it in quotes.`;
  if (CURLY_QUOTE.test(phrase)) return "Curly quotes do not make a string. Use straight quotes.";
  if (/^[+-]?\.?\d[\w.]*$/.test(phrase)) {
    return `${quoted(phrase)} is not a number. Write it like 7, 0.5 or 0xff, or put it in quotes if it is text.`;
  }
  return `Text needs quotes. Write ${quoted(phrase)}.`;
}
