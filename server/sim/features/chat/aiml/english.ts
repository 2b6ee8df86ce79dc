import type { Pair } from "./substitutions.js";

/** Reads "a: b, c: d". */
const pairs = (text: string) => text.split(/,\s+/).map((pair) => pair.split(": ") as [string, string]);
const bothWays = (text: string) => pairs(text).flatMap(([a, b]): Pair[] => [[a, b] as const, [b, a] as const]);
const contractions = (words: string, short: string, long: string) =>
  words.split(" ").map((word): Pair => [word + short, `${word} ${long}`]);

const BEFORE_OBJECT = "to with for of at from about on by than give gave tell told help show ask like love hate see";

/** A personality's own file of the same name replaces each of these. */
export const DEFAULT_SUBSTITUTIONS = {
  normal: [
    ...pairs("I'm: I am, can't: can not, cannot: can not, won't: will not, shan't: shall not, let's: let us"),
    ...contractions("do does did is are was were has have had could would should must need", "n't", "not"),
    ...contractions("he she it that there here what who where when why how", "'s", "is"),
    ...contractions("you we they what who", "'re", "are"),
    ...contractions("I you we they could would should", "'ve", "have"),
    ...contractions("I you he she it we they that who", "'ll", "will"),
    ...contractions("I you he she we they", "'d", "would"),
  ],
  denormal: [],
  person: [
    ...bothWays(`I: you, my: your, mine: yours, myself: yourself, I am: you are, I was: you were, am I: are you,
      was I: were you, I'm: you're, I've: you've, I'll: you'll, I'd: you'd`),
    ...pairs("me: you"),
    ...BEFORE_OBJECT.split(" ").map((word): Pair => [`${word} you`, `${word} me`]),
  ],
  person2: pairs(`I: he or she, me: him or her, my: his or her, mine: his or hers, myself: himself or herself,
    I am: he or she is, I have: he or she has, he: I, she: I, him: me, his: my, her: my, hers: mine,
    himself: myself, herself: myself, he is: I am, she is: I am, he has: I have, she has: I have`),
  gender: [
    ...bothWays("he: she, his: her, himself: herself"),
    ...pairs("him: her, hers: his"),
    ...BEFORE_OBJECT.split(" ").map((word): Pair => [`${word} her`, `${word} him`]),
  ],
} satisfies Record<string, readonly Pair[]>;

const IRREGULAR = pairs(`man: men, woman: women, child: children, person: people, foot: feet, tooth: teeth,
  goose: geese, mouse: mice, ox: oxen, sheep: sheep, deer: deer, fish: fish, wolf: wolves, elf: elves,
  dwarf: dwarves, thief: thieves, knife: knives, wife: wives, life: lives, leaf: leaves, loaf: loaves,
  half: halves, shelf: shelves, hero: heroes, potato: potatoes, tomato: tomatoes, axe: axes, pie: pies`);
const PLURALS = new Map(IRREGULAR);
const SINGULARS = new Map(IRREGULAR.map(([one, many]) => [many, one]));

/** Changes the last word of a phrase. */
const inflect = (irregular: ReadonlyMap<string, string>, regular: (word: string) => string) => (phrase: string) => {
  const start = phrase.lastIndexOf(" ") + 1;
  const word = phrase.slice(start);
  return phrase.slice(0, start) + (irregular.get(word.toLowerCase()) ?? regular(word));
};

export const plural = inflect(PLURALS, (word) => {
  if (/[^aeiou]y$/i.test(word)) return `${word.slice(0, -1)}ies`;
  return word && word + (/(s|x|z|ch|sh)$/i.test(word) ? "es" : "s");
});

export const singular = inflect(SINGULARS, (word) =>
  /[^aeiou]ies$/i.test(word) ? `${word.slice(0, -3)}y` : word.replace(/(?<=ss|x|zz|ch|sh)es$|(?<![su])s$/i, ""),
);
