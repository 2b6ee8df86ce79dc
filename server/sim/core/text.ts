import { prose } from "./vocabulary.js";

export const SCOPES = ["self", "player", "place", "zone", "world"] as const;
export const NAMES = ["self", "player", "cause", "enemy", "target", "place", "zone", "time"] as const;
export const PLACEHOLDER = /\{([^{}]+)\}/g;
export const VARIABLE = new RegExp(`^(${SCOPES.join("|")})\\.[\\p{L}\\p{N} _-]+$`, "iu");

const isPlaceholder = (word: string) => VARIABLE.test(word) || NAMES.some((name) => name === word.toLowerCase());

/** Text that can hold names, such as `{player}`, and variables, such as `{world.deaths}`. */
export const text = prose
  .refine(
    (words) => [...words.matchAll(PLACEHOLDER)].every(([, word]) => isPlaceholder(word!)),
    `can hold only ${NAMES.map((name) => `{${name}}`).join(", ")}, and variables such as {player.visits}`,
  )
  .meta({ mentions: "text" });

/** Control characters and direction overrides could make text pose as something else in a log or a terminal. */
export const plainLine = (line: string) => line.replace(/[\p{Cc}\p{Cs}\s\u202a-\u202e\u2066-\u2069]+/gu, " ").trim();

/**
 * These writing systems put no spaces between words, so each character counts as one, and a phrase is found wherever
 * it stands. `Intl.Segmenter` is not used: its dictionaries change with Node's version, and cut a name differently in
 * different sentences.
 */
const UNSPACED = `[${"Han Hiragana Katakana Bopomofo Yi Thai Lao Khmer Myanmar Tai_Le Tai_Tham Tai_Viet New_Tai_Lue Javanese Balinese"
  .split(" ")
  .map((script) => String.raw`\p{sc=${script}}`)
  .join("")}ーｰ〆]`;
/** Unicode calls two apostrophes, the Arabic stretching stroke and some blanks letters. */
const FALSE_LETTER = String.raw`[ʻʼ\u0640\p{DI}]`;
/** Part of the letter before: a mark, a half-width voicing sign, a soft hyphen, a word joiner or a stretching stroke. */
const MARK = String.raw`[\p{M}\uff9e\uff9f\u00ad\u2060\u0640]`;
/** Thai and Lao vowels that are written beside their consonant. No word ends or begins between the two. */
const VOWEL_BEFORE = "[เ-ไເ-ໄ]";
const VOWEL_AFTER = "[ะาำๅະາຳ]";

/** Sources of regular expressions, for the `u` flag. A `LETTER` is a letter or digit of a system that uses spaces. */
export const LETTER = String.raw`(?:(?!${UNSPACED}|${FALSE_LETTER})[\p{L}\p{N}])`;
const CHARACTER = String.raw`${VOWEL_BEFORE}?(?=[\p{L}\p{N}])${UNSPACED}(?:${MARK}|${VOWEL_AFTER})*`;
export const WORD = `(?:${LETTER}(?:${LETTER}|${MARK})*|${CHARACTER})`;

const ANY_WORD = new RegExp(WORD, "gu");
const ASCII_WORD = /[A-Za-z0-9]+/g;
const NOT_ASCII = /[^ -~]/;
/** What writers may leave out: invisible characters, Arabic and Hebrew vowels, Greek accents, and the dot of İ. */
const OPTIONAL = /\p{DI}|\u0640|[\u0591-\u05c7\u064b-\u0652\u0670]|(?<=\p{sc=Greek})\p{M}+|(?<=[Ii])\u0307/gu;

/** A text and its words, which are compared by key and quoted as they were written. */
export interface Words {
  readonly text: string;
  readonly keys: readonly string[];
  /** The start and the end of each word in the text. */
  readonly bounds: readonly number[];
}

/** A word's key: the same for every letter case, width and Unicode form. Lower case comes first for the sake of ẞ. */
export const fold = (word: string) =>
  NOT_ASCII.test(word)
    ? word.normalize("NFKD").replace(OPTIONAL, "").toLowerCase().toUpperCase().normalize()
    : word.toUpperCase();

/** Anything but letters, digits and their marks only separates words, so "ferry's" holds "ferry". */
export function wordsOf(text: string): Words {
  const word = NOT_ASCII.test(text) ? ANY_WORD : ASCII_WORD;
  const keys: string[] = [];
  const bounds: number[] = [];
  for (let found = word.exec(text); found; found = word.exec(text)) {
    keys.push(fold(found[0]));
    bounds.push(found.index, word.lastIndex);
  }
  return { text, keys, bounds };
}

/** The text from one word up to another, with the punctuation between them. */
export const quote = ({ text, bounds }: Words, from: number, to: number) =>
  from < to ? text.slice(bounds[from * 2], bounds[to * 2 - 1]) : "";

/** Whether the keys of a phrase come one after another among those of a text. No text holds an empty phrase. */
export const hasPhrase = (keys: readonly string[], phrase: readonly string[]) =>
  phrase.length > 0 && keys.some((_, start) => phrase.every((key, index) => keys[start + index] === key));
