import { wordsOf } from "../../../core/text.js";
import { DEFAULT_SUBSTITUTIONS, plural, singular } from "./english.js";
import { APOSTROPHES, type Pair, Substitutions } from "./substitutions.js";
import { phraseKey } from "./text.js";

export interface PhraseSet {
  /** The most words in a member. */
  readonly longest: number;
  /** Takes the keys of words, with spaces between. */
  has(keys: string): boolean;
}

export type PhraseMap = (phrase: string) => string | undefined;
export type SubstitutionName = keyof typeof DEFAULT_SUBSTITUTIONS;

export const SUBSTITUTION_NAMES = Object.keys(DEFAULT_SUBSTITUTIONS) as SubstitutionName[];

const SHORTENED = new RegExp(`[${APOSTROPHES}.]|cannot`, "i");
const TAG_OR_WORD = new RegExp(String.raw`<\w+>[^<]*</\w+>|[\p{L}${APOSTROPHES}][\p{L}\p{M}${APOSTROPHES}.]*`, "gu");

const adding = (step: bigint) => (text: string) => (/^-?\d{1,100}$/.test(text) ? `${BigInt(text) + step}` : undefined);

/** A personality's sets, maps, properties and substitutions. Names are in lower case. */
export class Tables {
  readonly sets = new Map<string, PhraseSet>([["number", { longest: 1, has: (key) => /^\d+$/.test(key) }]]);
  readonly maps = new Map<string, PhraseMap>(
    Object.entries({ successor: adding(1n), predecessor: adding(-1n), singular, plural }),
  );
  readonly properties = new Map<string, string>();
  /** What a player's variables hold until they are set. */
  readonly defaults = new Map<string, string>();
  private readonly substitutions = new Map<SubstitutionName, Substitutions>();

  defineSet(name: string, phrases: Iterable<string>): void {
    const members = new Set<string>();
    let longest = 0;
    for (const phrase of phrases) {
      const { keys } = wordsOf(this.likeInput(phrase));
      if (keys.length > 0) members.add(keys.join(" "));
      longest = Math.max(longest, keys.length);
    }
    this.sets.set(name, { longest, has: (keys) => members.has(keys) });
  }

  defineMap(name: string, pairs: readonly Pair[]): void {
    const values = new Map(pairs.map(([key, value]) => [phraseKey(this.likeInput(key)), value]));
    this.maps.set(name, (phrase) => values.get(phraseKey(this.likeInput(phrase))));
  }

  defineSubstitutions(name: SubstitutionName, pairs: readonly Pair[]): void {
    this.substitutions.set(name, new Substitutions(pairs));
  }

  substitute(name: SubstitutionName, text: string): string {
    if (!this.substitutions.has(name)) this.defineSubstitutions(name, DEFAULT_SUBSTITUTIONS[name]);
    return this.substitutions.get(name)!.apply(text);
  }

  /** A player's "don't" arrives as "do not", and "St." perhaps as "saint", so an author's must too. */
  likeInput(text: string): string {
    if (!SHORTENED.test(text)) return text;
    return text.replace(TAG_OR_WORD, (word) =>
      word[0] !== "<" && SHORTENED.test(word) ? this.substitute("normal", word) : word,
    );
  }
}
