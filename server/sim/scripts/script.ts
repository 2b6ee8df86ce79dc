import type { Target } from "./targets.js";
import type { Action, Condition, Trigger } from "./words.js";

/** Everything in it must hold. */
export interface Test {
  of?: Target;
  words: { word: Condition; value: never }[];
  all: Test[];
  any?: Test[];
  not?: Test;
}

export type Step = { chance: number } & (
  | { word: Action; value: never; as?: Target; target?: Target }
  | { test: Test; ifSo: Step[]; otherwise: Step[] }
  | { options: { weight: number; steps: Step[] }[] }
);

/** One entry of `actions`, checked and linked to its words. */
export interface Script {
  /** The same after a reload, so that its timer and cooldown carry on. */
  key: string;
  source: { name?: string; file: string; line: number };
  trigger: Trigger;
  value: never;
  chance: number;
  test?: Test;
  cooldown: number;
  once: boolean | "perPlayer";
  steps: Step[];
}

/** Every script in a world. Those of an NPC or a race include its types'. */
export interface Scriptbook {
  npcs: ReadonlyMap<string, readonly Script[]>;
  races: ReadonlyMap<string, readonly Script[]>;
  classes: ReadonlyMap<string, readonly Script[]>;
  items: ReadonlyMap<string, readonly Script[]>;
  zones: ReadonlyMap<string, readonly Script[]>;
  /** By `zone/` and the place's loose key. */
  places: ReadonlyMap<string, readonly Script[]>;
  all: ReadonlySet<Script>;
  /** The values that each trigger in use is given. */
  triggers: ReadonlyMap<Trigger, readonly unknown[]>;
}

/** For the log. */
export const titleOf = ({ source: { name, file, line } }: Script) =>
  `the script ${name === undefined ? "" : `"${name}" `}at ${file}:${line}`;

/** Every step, however deeply it is nested. */
const unnested = (steps: readonly Step[]): Step[] =>
  steps.flatMap((step) => {
    if ("test" in step) return [step, ...unnested(step.ifSo), ...unnested(step.otherwise)];
    return "options" in step ? [step, ...step.options.flatMap((option) => unnested(option.steps))] : step;
  });

export const actionsIn = (steps: readonly Step[]) => unnested(steps).filter((step) => "word" in step);

const askedBy = (test: Test | undefined): Test["words"] =>
  test ? [...test.words, ...[...test.all, ...(test.any ?? []), test.not].flatMap(askedBy)] : [];

export const conditionsIn = ({ test, steps }: Script) => [
  ...askedBy(test),
  ...unnested(steps).flatMap((step) => ("test" in step ? askedBy(step.test) : [])),
];
