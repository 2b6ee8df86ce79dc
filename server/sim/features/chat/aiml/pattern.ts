import { fold, LETTER, WORD } from "../../../core/words.js";

const PLAIN = /^(?:[A-Z0-9]+|[*_])(?: (?:[A-Z0-9]+|[*_]))*$/;
// The # of C# is punctuation.
const TOKEN = new RegExp(String.raw`(<set>|<bot>)([^<]*)<\/\w+>|\*|(?<!${LETTER})[_#^](?!${LETTER})|\$?${WORD}`, "gu");

/** The fewest words that each wildcard takes. */
const WILDCARDS: ReadonlyMap<string, number> = new Map(Object.entries({ "#": 0, _: 1, "^": 0, "*": 1 }));

/** Each token is a wildcard, a word's key, `$` and a key, or `<set>` or `<bot>` and a name. */
export function tokensOf(pattern: string): string[] {
  if (pattern.length < 1000 && PLAIN.test(pattern)) return pattern.split(" ");
  return Array.from(pattern.matchAll(TOKEN), ([token, tag, name]) => (tag ? tag + name : fold(token)));
}

/** Whether one pattern of words and wildcards covers all of the keys. */
export function fits(tokens: readonly string[], keys: readonly string[]): boolean {
  let ends = [0];
  for (const token of tokens) {
    const fewest = WILDCARDS.get(token);
    if (fewest === undefined) {
      ends = ends.filter((end) => keys[end] === token).map((end) => end + 1);
    } else {
      const first = ends[0]! + fewest;
      ends = Array.from({ length: keys.length + 1 - first }, (_, index) => first + index);
    }
    if (ends.length === 0) return false;
  }
  return ends.includes(keys.length);
}
