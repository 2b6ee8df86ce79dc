import type { Target } from "./targets.js";
import type { Action, Condition, Trigger } from "./word.js";

/** Everything in it must hold. */
export interface Test {
  of?: Target;
  words: { word: Condition; value: never }[];
  all: Test[];
  any?: Test[];
  not?: Test;
}

export interface ActionStep {
  chance: number;
  word: Action;
  value: never;
  as?: Target;
  target?: Target;
}

export type Step =
  | ActionStep
  | { chance: number; test: Test; ifSo: readonly Step[]; otherwise: readonly Step[] }
  | { chance: number; options: { weight: number; steps: Step[] }[] };

/** What a script can be known by after an edit. */
export interface ScriptIdentity {
  /** The NPC, item, place or the like in whose `actions` it stands. */
  file: string;
  /** In quotes. */
  name?: string;
  /** Its trigger and value. */
  occasion: string;
  /** From 1, among those with its name or occasion. */
  ordinal: number;
  /** Of its actions. */
  digest: string;
  /** All the scripts of its file. */
  siblings: readonly Script[];
}

/** One entry of `actions`, checked and linked to its words. */
export interface Script {
  /** The same after a reload, so that its timer and cooldown carry on. */
  key: string;
  /** Absent for a `do` in a dialog or the like. */
  identity?: ScriptIdentity;
  source: { name?: string; file: string; line: number };
  trigger: Trigger;
  value: never;
  chance: number;
  test?: Test;
  cooldown: number;
  once: boolean | "perPlayer";
  steps: Step[];
}

/** The scripts that creatures and items have. Those of an NPC or a race include its types'. */
export interface ThingScripts {
  npcs: ReadonlyMap<string, readonly Script[]>;
  races: ReadonlyMap<string, readonly Script[]>;
  classes: ReadonlyMap<string, readonly Script[]>;
  items: ReadonlyMap<string, readonly Script[]>;
}

/** Every script in a world. */
export interface ScriptIndex extends ThingScripts {
  zones: ReadonlyMap<string, readonly Script[]>;
  /** By `zone/` and the place's loose key. */
  places: ReadonlyMap<string, readonly Script[]>;
  all: ReadonlySet<Script>;
  /** The values that each trigger in use is given. */
  triggers: ReadonlyMap<Trigger, readonly unknown[]>;
}

const byTrigger = new WeakMap<ScriptIndex, Map<string, ThingScripts>>();

/** Only the kinds of creature and item that have a script for the trigger of this name. */
export function kindsWith(trigger: string, index: ScriptIndex): ThingScripts {
  const known = byTrigger.get(index) ?? byTrigger.set(index, new Map()).get(index)!;
  if (!known.has(trigger)) {
    const only = (kinds: keyof ThingScripts) =>
      new Map([...index[kinds]].filter(([, scripts]) => scripts.some((script) => script.trigger.name === trigger)));
    known.set(trigger, { npcs: only("npcs"), races: only("races"), classes: only("classes"), items: only("items") });
  }
  return known.get(trigger)!;
}

/** For the log. */
export const titleOf = ({ source: { name, file, line } }: Script) =>
  `the script ${name === undefined ? "" : `"${name}" `}at ${file}:${line}`;

const unnestedSteps = new WeakMap<Step, Step[]>();

/** Every step, however deeply it is nested. */
const unnested = (steps: readonly Step[]): Step[] =>
  steps.flatMap((step) => {
    if ("word" in step) return step;
    const inner = () => ("test" in step ? [...step.ifSo, ...step.otherwise] : step.options.flatMap((it) => it.steps));
    return unnestedSteps.get(step) ?? unnestedSteps.set(step, [step, ...new Set(unnested(inner()))]).get(step)!;
  });

const certainSteps = new WeakMap<Step, Step>();

/** A step whose chance has come up. */
export const certain = (step: Step) =>
  certainSteps.get(step) ?? certainSteps.set(step, { ...step, chance: 100 }).get(step)!;

/** Every step that a run of a script may come to. A snapshot names a step by its place in this. */
export function stepsIn(script: Script): Step[] {
  const written = unnested(script.steps);
  return [...written, ...written.filter(({ chance }) => chance < 100).map(certain)];
}

export const isPrice = (step: Step): step is ActionStep & { word: { shortfall: object } } =>
  "word" in step && step.word.shortfall !== undefined;

export const hasPrice = (word: Action) => word.shortfall !== undefined;

/** Whether it is something that a price could be paid for. */
export const isBought = (word: Action) => !hasPrice(word) && word.changes !== "nothing";

export const hasAction = (steps: readonly Step[], which: (word: Action) => boolean): boolean =>
  steps.some((step) => ("word" in step ? which(step.word) : actionsIn([step]).some(({ word }) => which(word))));

export const actionsIn = (steps: readonly Step[]) => unnested(steps).filter((step) => "word" in step);

const askedBy = (test: Test | undefined): Test["words"] =>
  test ? [...test.words, ...[...test.all, ...(test.any ?? []), test.not].flatMap(askedBy)] : [];

export const conditionsIn = ({ test, steps }: Script) => [
  ...askedBy(test),
  ...unnested(steps).flatMap((step) => ("test" in step ? askedBy(step.test) : [])),
];
