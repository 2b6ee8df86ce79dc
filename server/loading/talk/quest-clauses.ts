import { spaced } from "../../sim/kernel/vocabulary.js";
import type { Script, Step, Test } from "../../sim/scripts/script.js";

type Use = { word: { name: string }; value: unknown };

const usesInTest = ({ words, all, any = [], not }: Test): Use[] => [
  ...words,
  ...[...all, ...any, ...(not ? [not] : [])].flatMap(usesInTest),
];

const usesInSteps = (steps: readonly Step[]): Use[] =>
  steps.flatMap((step) => {
    if ("test" in step) return [...usesInTest(step.test), ...usesInSteps([...step.ifSo, ...step.otherwise])];
    return "options" in step ? step.options.flatMap((option) => usesInSteps(option.steps)) : step;
  });

function exampleFor({ word, value }: Use): string | undefined {
  if (word.name === "changeOpinion" && typeof value === "number") return `{ hometown: ${value} }`;
  if (word.name === "standing" && !(value as { with?: string }).with)
    return '{ with: "hometown", at least: "friendly" }';
  return undefined;
}

/** A quest's clauses are owned by the player, so a word that means its owner's faction means nothing there. */
export function factionlessUses({ test, steps }: Script): string[] {
  return [...(test ? usesInTest(test) : []), ...usesInSteps(steps)].flatMap((use) => {
    const example = exampleFor(use);
    return example ? `in a quest, "${spaced(use.word.name)}" must name its faction, as in ${example}.` : [];
  });
}
