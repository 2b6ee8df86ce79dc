import { z } from "zod";
import { modifierKeys } from "../../core/creatures/modifiers.js";
import { WEAPON_SLOT } from "../../core/creatures/race.js";
import type { Variables } from "../../core/variables.js";
import {
  damageType,
  formerlyKeys,
  label,
  looseKey,
  namingKeys,
  percent,
  reference,
  scriptKeys,
  term,
  words,
} from "../../core/vocabulary.js";

export const itemSchema = z
  .strictObject({
    ...namingKeys,
    ...formerlyKeys,
    additionalIds: words.default([]).describe("More words by which commands can name it."),
    adj: words.default([]).describe("Adjectives that may come before any of its names."),
    icon: reference("pictures").optional().describe("An image in `pictures/`."),
    value: z.int().min(0).max(1e9).default(0).describe("What it is worth, in copper."),
    mass: z.number().min(0).max(1e9).default(0).describe("How much of a creature's carrying capacity it takes."),
    slot: term.optional().describe("Where it is worn. With `damage`, it is `weapon`."),
    armour: percent.default(0).describe("The percentage that it takes off blows to the parts that its slot covers."),
    damage: z.number().positive().max(1e6).optional().describe("Makes it a weapon. The top of its damage roll."),
    weaponType: damageType.default("bludgeoning").describe("A weapon's damage type."),
    range: z.int().min(1).max(16).default(1).describe("From how many tiles a weapon strikes."),
    isBound: z
      .boolean()
      .default(false)
      .describe("Whether a player cannot drop, sell or give it away. A quest's step or a script can still take it."),
    ...modifierKeys,
    ...scriptKeys,
    uses: z.int().min(0).optional().describe("Kept for games to read."),
    material: words.default([]).describe("Kept for games to read."),
    properties: z
      .record(label, z.union([z.boolean(), z.number(), z.string()]))
      .default({})
      .describe("Free-form. With `autovalue: true`, its value comes from the level of the NPC that drops it."),
  })
  .refine(({ armour, slot }) => armour === 0 || slot !== undefined, { path: ["armour"], error: 'needs a "slot"' })
  .refine(({ damage, slot = WEAPON_SLOT }) => damage === undefined || slot === WEAPON_SLOT, {
    path: ["damage"],
    error: 'is only for the slot "weapon"',
  })
  .transform((item) => ({ ...item, slot: item.damage === undefined ? item.slot : WEAPON_SLOT }));

export type ItemDefinition = z.output<typeof itemSchema>;

/** One particular thing. */
export interface Item {
  /** Unique in the world. */
  readonly key: string;
  /** The id of its file. */
  readonly kind: string;
  /** The latest that content had. An item outlasts its file. */
  definition: ItemDefinition;
  value: number;
  /** The quest for which it is being delivered. It can be had again for nothing, so it is good for nothing else. */
  parcelOf?: string;
  /** What its scripts remember. */
  variables?: Variables;
}

/** `item`, or `{ item, count }`. */
export const someItems = z.union([
  reference("items").transform((item) => ({ item, count: 1 })),
  z.strictObject({
    item: reference("items").describe("Which item."),
    count: z.int().min(1).max(100).default(1).describe("How many."),
  }),
]);

function namesOf({ definition }: Item): string[] {
  const nouns = [definition.name, ...definition.id, ...definition.additionalIds];
  return [...nouns, ...definition.adj.flatMap((adjective) => nouns.map((noun) => `${adjective} ${noun}`))];
}

/** The items with a key or an id, or failing that a name, or failing that with it as one word of their name. */
export function named<T extends Item>(items: Iterable<T>, what: string): T[] {
  const [all, word] = [[...items], looseKey(what)];
  const byKey = all.filter(({ key }) => key === what);
  // A ware's key is its id, which second-hand ones share.
  if (byKey.some(({ key, kind }) => key !== kind)) return byKey;
  const samples = [...new Map(all.map((item) => [item.kind, item])).values()];
  for (const names of [({ kind }: Item) => [kind], namesOf, ({ definition }: Item) => definition.name.split(" ")]) {
    const kinds = samples.filter((item) => names(item).some((name) => looseKey(name) === word)).map(({ kind }) => kind);
    if (kinds.length > 0) return all.filter(({ kind }) => kinds.includes(kind));
  }
  return what.includes(":") ? all.filter(({ key }) => looseKey(key) === word) : [];
}
