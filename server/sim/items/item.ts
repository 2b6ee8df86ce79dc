import { z } from "zod";
import { label, namingKeys, reference, words } from "../kernel/vocabulary.js";

export const itemSchema = z.strictObject({
  ...namingKeys,
  additionalIds: words.default([]).describe("More words by which commands can name it."),
  adj: words.default([]).describe("Adjectives that may come before any of its names."),
  icon: reference("pictures").optional().describe("An image in `pictures/`."),
  value: z.int().min(0).max(1e9).default(0).describe("What it is worth, in copper."),
  mass: z.number().min(0).default(0).describe("Kept for games to read."),
  uses: z.int().min(0).optional().describe("Kept for games to read."),
  material: words.default([]).describe("Kept for games to read."),
  properties: z
    .record(label, z.union([z.boolean(), z.number(), z.string()]))
    .default({})
    .describe("Free-form. With `autovalue: true`, its value comes from the level of the NPC that drops it."),
});

export type ItemDefinition = z.output<typeof itemSchema>;

/** One particular thing. */
export interface Item {
  /** Unique in the world. */
  readonly key: string;
  /** The id of its file. */
  readonly kind: string;
  readonly definition: ItemDefinition;
  readonly value: number;
}

export function namesOf({ key, kind, definition }: Item): string[] {
  const nouns = [definition.name, ...definition.id, ...definition.additionalIds];
  return [key, kind, ...nouns, ...definition.adj.flatMap((adjective) => nouns.map((noun) => `${adjective} ${noun}`))];
}
