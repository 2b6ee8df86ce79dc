import { z } from "zod";
import { isMapping } from "../formats/values.js";
import { type Kind, looseKey } from "../sim/core/vocabulary.js";

export type Schema = z.core.$ZodType;

export const hasKeys = (schema: Schema | undefined) => schema instanceof z.ZodObject || schema instanceof z.ZodRecord;

/** Zod's `instanceof` and its registry are slow, and thousands of files ask the same of a few schemas. */
function onceEach<Key extends Schema, Result>(work: (schema: Key) => Result): (schema: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (schema) => results.get(schema) ?? results.set(schema, work(schema)).get(schema)!;
}

/** The schema that reads the input, under any defaults and transforms. */
export const inputOf: (schema: Schema) => Schema = onceEach((schema) => {
  if (schema instanceof z.ZodPipe) return inputOf(schema.in);
  if (schema instanceof z.ZodLazy) return inputOf(schema._zod.innerType);
  const isWrapper =
    schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault;
  return isWrapper ? inputOf(schema.unwrap()) : schema;
});

interface Marks {
  /** The kinds of file that a string may name. */
  refersTo?: Kind[];
  /** The words that it may be instead. */
  or?: string[];
  mentions?: string;
}

export const marksOf = onceEach((schema) => (z.globalRegistry.get(schema) ?? {}) as Marks);

/** Whether a value has the outline of a schema, which picks the branch of a union. */
export function resembles(wrapped: Schema, value: unknown): boolean {
  const schema = inputOf(wrapped);
  if (schema instanceof z.ZodUnion) return schema.options.some((option) => resembles(option, value));
  if (schema instanceof z.ZodTuple) {
    const { items } = schema.def;
    return Array.isArray(value) && value.every((item, index) => index < items.length && resembles(items[index]!, item));
  }
  if (schema instanceof z.ZodLiteral) return schema.values.has(value as never);
  if (schema instanceof z.ZodCustom) return typeof value === "function";
  if (schema instanceof z.ZodArray) return Array.isArray(value);
  if (hasKeys(schema)) return isMapping(value);
  return schema._zod.def.type === (schema instanceof z.ZodEnum && typeof value === "string" ? "enum" : typeof value);
}

/** The keys of an object or the words of an enum, by their loose form. */
export const spellingsOf = onceEach((schema: z.ZodObject | z.ZodEnum) => {
  const words = schema instanceof z.ZodObject ? Object.keys(schema.shape) : schema.options.map(String);
  return new Map(words.map((word) => [looseKey(word), word]));
});

/** The word that chooses a branch, as `when` chooses a script's trigger, and that branch if there is one. */
export function variantOf({ def, options }: z.ZodDiscriminatedUnion, value: Record<string, unknown>) {
  const [, word] = Object.entries(value).find(([key]) => looseKey(key) === def.discriminator) ?? [];
  const key = looseKey(`${word}`);
  return {
    word,
    branch: options.find((option) => spellingsOf((option as z.ZodObject).shape[def.discriminator]).has(key)),
  };
}
