import { plainLine } from "../../../core/text.js";
import { wordsOf } from "../../../core/words.js";

const UNTIDY = /[^ -~]| {2}/;

/** What a phrase is looked up by. Numbers keep their sign and point, and a phrase without words is its own key. */
export function phraseKey(text: string): string {
  const trimmed = text.trim();
  return /^-?\d+(\.\d+)?$/.test(trimmed) ? trimmed : wordsOf(trimmed).keys.join(" ") || trimmed;
}

/** One line with single spaces, and no control characters. */
export const tidy = (text: string) => (UNTIDY.test(text) ? plainLine(text) : text.trim());

/** Never ends in half of a character. */
export const cut = (text: string, length: number) =>
  text.length > length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, "") : text;
