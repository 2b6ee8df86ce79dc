import { mutateBytes, WORDS } from "./mutations.js";

const COUNTS = [
  "0",
  "1",
  "2",
  "5",
  "19",
  "-1",
  "1.5",
  "1e3",
  "1e999",
  "NaN",
  "0x10",
  "4294967296",
  "9".repeat(30),
  "all",
];
const SMALL_WORDS = [
  "me",
  "self",
  "target",
  "player",
  "body",
  "all",
  "to",
  "from",
  "the",
  "copper",
  "gold",
  "ann",
  "bob",
];

/** Gives a function that makes lines from what `help` tells an operator, with blanks filled from `names` or with anything. */
export function lineMaker(world) {
  const asker = world.join("asker", { operator: true });
  asker.command("help");
  asker.leave();
  const help = world.eventsOf("told", "asker").at(-1).text;
  const usages = help.replace(/^Commands: |\.$/g, "").split(/; |, or |, /);

  const makeLine = (random, names) => {
    const odd = () => random.pick(random.pick([WORDS, COUNTS, SMALL_WORDS, ...Object.values(names)]));
    const fitting = (blank) => {
      if (blank === "COMMAND") return makeLine(random, names);
      return random.pick(names[blank] ?? (/^(X|Y|COUNT|NUMBER|\d+)$/.test(blank) ? COUNTS : names.NPC));
    };
    const line = random
      .pick(usages)
      .replace(/\[(.*?)\]/g, (_, options) => random.pick(["", ...options.split("|")]))
      .replace(/[A-Z]+|\d+/g, (blank) => (random.chance(70) ? fitting(blank) : odd()));
    return random.pick([
      ...Array(5).fill(() => line),
      () => `${line} ${odd()} ${odd()}`,
      () => `${odd()} ${line}`,
      () => line.replace(/\S+/g, (word) => (random.chance(30) ? odd() : word)),
      () => mutateBytes(random, line).toString().slice(0, 1000),
    ])();
  };
  return makeLine;
}
