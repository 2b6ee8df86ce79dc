import { z } from "zod";
import type { FeatureSet } from "../../core/feature-set.js";
import { formerlyKeys, label, looseKey, percent, seconds } from "../../core/vocabulary.js";
import type { Step, Test } from "./script.js";
import { targetSchema } from "./targets.js";
import type { Action, AnyWord, Condition, Trigger } from "./word.js";

const MAX_STEPS = 200;
const RESERVED = ["chance", "as", "target", "if", "then", "else", "oneOf", "of", "all", "any", "not"];

type Entry = Record<string, unknown>;

const shapeOf = (words: readonly (Action | Condition)[]) =>
  Object.fromEntries(words.map(({ name, args, sentence }) => [name, args.optional().describe(sentence)]));

const chosen = <Word extends AnyWord>(words: readonly Word[], entry: Entry) =>
  words.filter(({ name }) => entry[name] !== undefined).map((word) => ({ word, value: entry[word.name] as never }));

/** The words that scripts may use, and the one schema that follows from them. */
export class Grammar {
  readonly triggers: readonly Trigger[];
  readonly conditions: readonly Condition[];
  readonly actions: readonly Action[];
  readonly script;
  readonly test: z.ZodType<Test>;
  /** The `if` and `do` of a dialog, a quest or a chat. */
  readonly clause;

  /** Throws if one of a game's `words` has a name that is taken. */
  constructor(
    readonly features: FeatureSet,
    words: readonly AnyWord[] = [],
  ) {
    const all = [...(features.words as AnyWord[]), ...words];
    const taken = new Set<string>();
    for (const { kind, name } of all) {
      const key = `${kind} ${looseKey(name)}`;
      if (taken.has(key) || RESERVED.map(looseKey).includes(looseKey(name))) {
        throw new Error(`The ${kind} "${name}" has a name that is taken. Choose another.`);
      }
      taken.add(key);
    }
    this.triggers = all.filter((word) => word.kind === "trigger");
    this.conditions = all.filter((word) => word.kind === "condition");
    this.actions = all.filter((word) => word.kind === "action");

    const test = this.testSchema();
    this.test = test;
    const steps = this.stepsSchema(test);
    this.clause = z.strictObject({ if: test.optional(), do: steps.default([]) });
    const common = {
      name: label
        .optional()
        .describe("For the log. It also keeps the script's timer and cooldown when scripts are reordered."),
      ...formerlyKeys,
      chance: percent.default(100).describe("The chance that it runs."),
      if: test.optional().describe("It runs only if this holds."),
      cooldown: seconds.default(0).describe("How long until it can run again for this owner."),
      once: z
        .union([z.boolean(), z.enum(["perPlayer"])])
        .default(false)
        .describe("`true`, or `per player`."),
      do: steps.describe("Its actions, in order."),
    };
    const [first, ...rest] = this.triggers.map(({ name, args, sentence }) =>
      z.strictObject({ when: z.enum([name]).describe(sentence), value: args as z.ZodType, ...common }),
    );
    this.script = z.discriminatedUnion("when", [first!, ...rest]);
  }

  private testSchema(): z.ZodType<Test> {
    const inner = z.lazy(() => test);
    const test: z.ZodType<Test> = z
      .strictObject({
        ...shapeOf(this.conditions),
        of: targetSchema
          .optional()
          .describe("Whom it asks about. Whoever set the script off, or with nobody its owner."),
        all: z.array(inner).default([]).describe("Every one of these holds."),
        any: z.array(inner).min(1).optional().describe("At least one of these holds."),
        not: inner.optional().describe("This does not hold."),
      })
      .transform(({ of, all, any, not, ...entry }) => ({ of, all, any, not, words: chosen(this.conditions, entry) }));
    return test;
  }

  private stepsSchema(test: z.ZodType<Test>): z.ZodType<Step[]> {
    const inner = z.lazy(() => steps);
    const option = z.strictObject({ weight: z.number().positive().default(1), do: inner });
    const kindsIn = (entry: Entry) =>
      chosen(this.actions, entry).length + Number("if" in entry) + Number("oneOf" in entry);
    const step = z
      .strictObject({
        ...shapeOf(this.actions),
        chance: percent.default(100).describe("The chance that this action is done."),
        as: targetSchema.optional().describe("Who does it, in place of the script's owner."),
        target: targetSchema.optional().describe("To whom it is done."),
        if: test.optional().describe("Chooses between `then` and `else`."),
        // biome-ignore lint/suspicious/noThenProperty: it is a key of content, and is never awaited
        then: inner.optional(),
        else: inner.optional(),
        oneOf: z.array(option).min(1).optional().describe("Does one of these, by weight."),
      })
      .refine((entry) => kindsIn(entry) === 1, 'needs exactly one action, "if" or "one of". Give each its own { }')
      .refine(
        (entry) => "if" in entry === ("then" in entry || "else" in entry),
        'needs both "if" and "then", or neither',
      )
      .transform(({ chance, as, target, if: test, then: ifSo = [], else: otherwise = [], oneOf, ...entry }): Step => {
        if (test) return { chance, test, ifSo, otherwise };
        if (oneOf) return { chance, options: oneOf.map(({ weight, do: steps }) => ({ weight, steps })) };
        return { chance, as, target, ...chosen(this.actions, entry)[0]! };
      });
    const steps: z.ZodType<Step[]> = z.array(step).max(MAX_STEPS);
    return steps;
  }
}
