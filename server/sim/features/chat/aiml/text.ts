import { plainLine, wordsOf } from "../../../core/text.js";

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

const setOf = (words: string) => new Set(words.split(/\s+/));

/** Abbreviations that lead into what follows, and so never end a sentence. */
const LEADING = setOf(`mr mrs ms mx messrs dr prof rev fr hon capt cpt col lt sgt cpl maj adm cmdr gov pres mt vs cf
  e.g i.e mme mlle sra srta hr`);
/** Those that may also end one. */
const AMBIGUOUS = setOf(`st jr sr esq gen sen rep etc inc ltd co corp bros dept ave rd blvd ft lb lbs oz approx ph.d`);
/** Those that are abbreviations only before a number. */
const NUMBERING = setOf("no nr vol ch fig pp lv lvl jan feb mar apr jun jul aug sep sept oct nov dec");
/** Words that begin sentences, and are nobody's surname. */
const OPENERS = setOf(`i you he she it we they the this that these those there here my your his her our their what who
  where when why how which is are am was were do does did can could would should shall have has and but so then now if
  yes no ok okay please thanks thank tell give go try let want`);

const CLOSERS = `["'”’»)\\]」』）]*`;
/** A full stop needs a space after it, as in "3.5" it has none. The marks of other writing systems need nothing. */
const END = new RegExp(
  String.raw`(?:[.．…!?]${CLOSERS}\s+|[!?](?=\p{L})|(?![.．!?])\p{STerm}+${CLOSERS}\s*|．(?=\p{Lo}))`,
  "gu",
);
/** Most lines are one sentence. */
const MAY_SPLIT = /[.!?].|[^ -~]/;
const ADDRESS = /:\/\/|\.[a-z]{2,}\//i;
const LAST_WORD = /(?<![\p{L}\p{M}\p{N}'’.])[\p{L}.]+$/u;
const INITIALS = /^(?:\p{LC}\.)*\p{LC}$/u;
/** How far to look on either side of a mark. */
const REACH = 200;

function isAbbreviation(before: string, after: string): boolean {
  const word = LAST_WORD.exec(before.slice(before.lastIndexOf(" ") + 1))?.[0].toLowerCase() ?? "";
  if (LEADING.has(word)) return true;
  if (NUMBERING.has(word)) return /^\d/.test(after) && before.toLowerCase() !== "no";
  if (!AMBIGUOUS.has(word) && !INITIALS.test(word)) return false;
  if (/^\p{LC}\./u.test(after)) return true;
  if (word === "i") return false;
  const next = /^\p{L}*/u.exec(after)![0];
  // The lower case of "the U.S. is big" tells. That of "plan b. what now" does not.
  return !OPENERS.has(next.toLowerCase()) || (word.length > 1 && /^\p{Ll}/u.test(next));
}

function endsSentence(before: string, mark: string, after: string): boolean {
  if (/^\.\s/.test(mark)) return !isAbbreviation(before, after);
  if (mark === "?" || mark === "!") return !ADDRESS.test(before.slice(before.lastIndexOf(" ") + 1));
  // As in: He said "Go!" and left.
  return !(/^.["'”’»)\]]/.test(mark) && /^\p{Ll}/u.test(after));
}

/** The text in pieces, each a sentence with the space after it. */
export function splitSentences(text: string): string[] {
  if (!MAY_SPLIT.test(text)) return [text];
  const pieces: string[] = [];
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(END)) {
    const end = index + mark.length;
    if (!endsSentence(text.slice(Math.max(start, index - REACH), index), mark, text.slice(end, end + REACH))) continue;
    pieces.push(text.slice(start, end));
    start = end;
  }
  return [...pieces, text.slice(start)];
}

/** Those that have words. */
export const sentencesOf = (text: string) =>
  splitSentences(text)
    .filter((piece) => /[\p{L}\p{N}]/u.test(piece))
    .map((piece) => piece.trim());
