import { fold, LETTER } from "../../../core/text.js";

export type Pair = readonly [string, string];

interface Rule {
  readonly startsWord: boolean;
  readonly endsWord: boolean;
  /** As in " dot com " to ".com", where the space before the phrase goes too. */
  readonly joinsLeft: boolean;
  readonly joinsRight: boolean;
  readonly replacement: string;
}

interface Branch {
  readonly next: Map<string, Branch>;
  readonly rules: Rule[];
}

export const APOSTROPHES = "'’‘ʼ＇`´";

const IS_LETTER = new RegExp(String.raw`^(?:${LETTER}|\p{M})`, "u");
const isLetter = (char: string | undefined) => char !== undefined && char !== " " && IS_LETTER.test(char);
const isApostrophe = (char: string | undefined) => char !== undefined && APOSTROPHES.includes(char);
const newBranch = (): Branch => ({ next: new Map(), rules: [] });

/** The edges that a character stands for: two for "ß", and for "é" the same two however it is encoded. */
const keysOf = (char: string) => (isApostrophe(char) ? "'" : fold(char).normalize("NFD") || char);
const ASCII_KEYS = Array.from({ length: 128 }, (_, code) => keysOf(String.fromCharCode(code)));

function follow(start: Branch, text: string, index: number): Branch | undefined {
  if (index >= text.length) return undefined;
  const key = ASCII_KEYS[text.charCodeAt(index)];
  if (key) return start.next.get(key);
  return [...keysOf(text[index]!)].reduce<Branch | undefined>((branch, each) => branch?.next.get(each), start);
}

/** Whether a word goes on from `index`, looking in a direction. The "I" of "I'm" is not a whole word. */
const continuesWord = (text: string, index: number, step: number) =>
  isLetter(text[index]) || (isApostrophe(text[index]) && isLetter(text[index + step]));

/** Replaces phrases in one pass, the longest first, so that swaps such as "me" and "you" do not undo each other. */
export class Substitutions {
  private readonly root = newBranch();

  constructor(pairs: Iterable<Pair>) {
    for (const [from, to] of pairs) this.add(from, to);
  }

  apply(text: string): string {
    let result = "";
    let copied = 0;
    for (let start = 0; start < text.length; start++) {
      const found = this.longestAt(text, start);
      if (!found) continue;
      const { rule, end } = found;
      const before = text.slice(copied, start);
      result += (rule.joinsLeft ? before.trimEnd() : before) + rule.replacement;
      copied = rule.joinsRight && text[end] === " " ? end + 1 : end;
      start = copied - 1;
    }
    return result + text.slice(copied);
  }

  private longestAt(text: string, start: number): { rule: Rule; end: number } | undefined {
    let found: { rule: Rule; end: number } | undefined;
    let branch = follow(this.root, text, start);
    for (let end = start + 1; branch; branch = follow(branch, text, end++)) {
      for (const rule of branch.rules) {
        if (rule.startsWord && continuesWord(text, start - 1, -1)) continue;
        if (rule.endsWord && continuesWord(text, end, 1)) continue;
        found = { rule, end };
      }
    }
    return found;
  }

  /** A space at either end of `from` stands for the edge of a word. Words with no such spaces are whole words. */
  private add(from: string, to: string): void {
    const phrase = from.trim();
    if (phrase === "") return;
    const isBareWord = phrase === from && isLetter(phrase[0]) && isLetter(phrase.at(-1));
    const startsWord = isBareWord || from.startsWith(" ");
    const endsWord = isBareWord || from.endsWith(" ");
    let branch = this.root;
    for (const key of phrase.split("").flatMap((char) => [...keysOf(char)])) {
      if (!branch.next.has(key)) branch.next.set(key, newBranch());
      branch = branch.next.get(key)!;
    }
    const joinsLeft = from.startsWith(" ") && /^[^\s\p{L}\p{N}]/u.test(to);
    const joinsRight = from.endsWith(" ") && /[^\s\p{L}\p{N}]$/u.test(to);
    const started = startsWord ? to.trimStart() : to;
    const replacement = endsWord && isLetter(phrase.at(-1)) ? started.trimEnd() : started;
    const same = branch.rules.findIndex((rule) => rule.startsWord === startsWord && rule.endsWord === endsWord);
    branch.rules[same < 0 ? branch.rules.length : same] = { startsWord, endsWord, joinsLeft, joinsRight, replacement };
  }
}
