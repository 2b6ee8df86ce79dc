import { z } from "zod";
import { finish, type Steps } from "../formats/steps.js";
import { isMapping } from "../formats/values.js";
import { looseKey } from "../sim/core/vocabulary.js";
import type { Grammar } from "../sim/features/scripts/grammar.js";
import type { Catalog } from "./catalog.js";
import { hasKeys, inputOf, marksOf, resembles, type Schema, spellingsOf, variantOf } from "./schema-facts.js";

/**
 * Gives a file's value with its keys and words in one spelling, and its references as ids.
 * Unlike `Conformer` it looks inside scripts and leaves nothing out, so the result has the shape of the text.
 */
export class Respeller {
  constructor(
    readonly grammar: Grammar,
    private readonly catalog: Catalog,
    /** Is given a key or a word of a schema, in camel case and as it was written. */
    private readonly spell: (word: string, written: string, part: "key" | "word") => string = (word) => word,
  ) {}

  respell(schema: Schema | undefined, value: unknown): unknown {
    return finish(this.respellInSteps(schema, value));
  }

  *respellInSteps(wrapped: Schema | undefined, value: unknown): Steps<unknown> {
    const schema = wrapped && inputOf(this.held(wrapped));
    if (schema instanceof z.ZodEnum || schema instanceof z.ZodString) return this.word(schema, value);
    if (schema instanceof z.ZodUnion) return yield* this.respellInSteps(branchOf(schema, value), value);
    if (Array.isArray(value) && (schema instanceof z.ZodArray || schema instanceof z.ZodTuple)) {
      const items: unknown[] = [];
      for (const item of value) {
        const inner = schema instanceof z.ZodArray ? schema.element : schema.def.items[items.length];
        items.push(yield* this.respellInSteps(inner, item));
      }
      return items;
    }
    return hasKeys(schema) && isMapping(value) ? yield* this.mapping(schema, value) : value;
  }

  private held(schema: Schema): Schema {
    const { script, clause } = this.grammar;
    const holds = z.globalRegistry.get(schema)?.holds;
    if (holds === "scripts") return z.array(script);
    return holds === "condition" ? clause.shape.if : holds === "actions" ? clause.shape.do : schema;
  }

  private *mapping(schema: z.ZodObject | z.ZodRecord, value: Record<string, unknown>): Steps<object> {
    const entries = new Map<string, unknown>();
    for (const [written, item] of Object.entries(value)) {
      const isRecord = schema instanceof z.ZodRecord;
      const known = isRecord ? undefined : spellingsOf(schema).get(looseKey(written));
      const key = isRecord
        ? `${this.word(schema.keyType, written)}`
        : known
          ? this.spell(known, written, "key")
          : written;
      // A key must still be found in the text, and one that is given twice must stay two.
      const isSafe = looseKey(key) === looseKey(written) && !entries.has(key) && !Object.hasOwn(value, key);
      const inner = isRecord ? schema.valueType : known && schema.shape[known];
      entries.set(isSafe ? key : written, yield* this.respellInSteps(inner, item));
    }
    yield;
    return Object.fromEntries(entries);
  }

  private word(schema: Schema, value: unknown): unknown {
    if (typeof value !== "string" && !Number.isInteger(value)) return value;
    const written = `${value}`;
    if (schema instanceof z.ZodEnum) {
      const known = spellingsOf(schema).get(looseKey(written));
      return known === undefined ? value : this.spell(known, written, "word");
    }
    const { refersTo, or = [] } = marksOf(schema);
    if (or.includes(looseKey(written))) return looseKey(written);
    return (refersTo && this.catalog.resolve(refersTo, written)) ?? value;
  }
}

function branchOf(schema: z.ZodUnion, value: unknown): Schema | undefined {
  if (!(schema instanceof z.ZodDiscriminatedUnion)) return schema.options.find((option) => resembles(option, value));
  return variantOf(schema, isMapping(value) ? value : {}).branch ?? schema.options[0];
}
