import { plainLine } from "../../kernel/text.js";

/** These scripts put no spaces between words, so each character counts as a word. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]`;
export const LETTER = String.raw`(?:(?!${UNSPACED})[\p{L}\p{N}])`;
export const WORD = String.raw`(?:${LETTER}(?:${LETTER}|\p{M})*|(?=[\p{L}\p{N}])${UNSPACED}\p{M}*)`;

const ANY_WORD = new RegExp(WORD, "gu");
const ASCII_WORD = /[A-Za-z0-9]+/g;
const NOT_ASCII = /[^ -~]/;
const UNTIDY = /[^ -~]| {2}/;
const SENTENCE_END = /(?<=[.!?…])\s+|(?<=[。！？؟।])|(?<=[!?])(?=\p{L})/u;

/** A text and its words, which are compared by key and quoted as they were written. */
export interface Words {
  readonly text: string;
  readonly keys: readonly string[];
  /** The start and the end of each word in the text. */
  readonly bounds: readonly number[];
}

/** The same for every letter case and Unicode form of a word. */
export const fold = (word: string) =>
  NOT_ASCII.test(word) ? word.normalize("NFKC").toUpperCase().replaceAll("İ", "I") : word.toUpperCase();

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

/** What a phrase is looked up by. Numbers keep their sign and point, and a phrase without words is its own key. */
export function phraseKey(text: string): string {
  const trimmed = text.trim();
  return /^-?\d+(\.\d+)?$/.test(trimmed) ? trimmed : wordsOf(trimmed).keys.join(" ") || trimmed;
}

export const sentencesOf = (text: string) => text.split(SENTENCE_END).filter((part) => /[\p{L}\p{N}]/u.test(part));

/** One line with single spaces, and no control characters. */
export const tidy = (text: string) => (UNTIDY.test(text) ? plainLine(text) : text.trim());

/** Never ends in half of a character. */
export const cut = (text: string, length: number) =>
  text.length > length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, "") : text;
