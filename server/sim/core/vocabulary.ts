import { z } from "zod";

/** The folders of a content folder whose files can be referred to. */
export type Kind =
  | "zones"
  | "npcs"
  | "races"
  | "classes"
  | "items"
  | "tables"
  | "abilities"
  | "personalities"
  | "dialogs"
  | "factions"
  | "quests"
  | "pictures";

/** What a group of keys becomes once it is checked and has its defaults. */
export type Parsed<Keys extends z.ZodRawShape> = z.output<z.ZodObject<Keys>>;

/** Keys, words and ids are the same whatever their case and separators. */
export const looseKey = (word: string) => word.toLowerCase().replace(/[\s_-]/g, "");

/** `weaponName` as the docs write it: `weapon name`. */
export const spaced = (key: string) => key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** Any string, marked so that `defineContent` can have the compiler check it. It may be one of the words `Or` instead. */
export type NpcKind<Or extends string = never> = string & { readonly npcKindOr?: Or[] };

export type NpcKindSchema<Or extends string = never> = z.ZodString & { _zod: { input: NpcKind<Or> } };

/** The id of another file. The loader checks that it exists, and turns a path into the id. */
export function reference(kind: "npcs"): NpcKindSchema;
export function reference(...kinds: [Kind, ...Kind[]]): z.ZodString;
export function reference(...kinds: [Kind, ...Kind[]]) {
  return z.string().meta({ refersTo: kinds });
}

export const label = z.string().trim().min(1).max(100);

type Findable =
  | "places"
  | "zone places"
  | "zone doors"
  | "nodes"
  | "npcs"
  | "self"
  | "stages"
  | "activities"
  | "day"
  | "days"
  | "maps"
  | "damage types";

/** Marks a name that is not a `reference`, so that the editor can offer to find it. The loader ignores the mark. */
export const finds = (...sorts: Findable[]) => ({ finds: sorts });

/** What the editor calls a part of a tuple. */
export const part = <Schema extends z.ZodType>(title: string, schema: Schema) => schema.meta({ title });

/** A word that content invents, such as a skill or a tag. */
export const term = label.overwrite((word) => word.toLowerCase().replace(/[\s_-]+/g, " "));
export const damageType = term.meta(finds("damage types"));
export const percent = z.number().min(0).max(100);
export const amount = z.number().min(-1e6).max(1e6);
/** A number to equal, or limits to be within. */
export const bounds = z.union([
  amount,
  z
    .strictObject({
      below: amount.optional().describe("It is less than this."),
      above: amount.optional().describe("It is more than this."),
    })
    .refine(
      ({ above, below }) => above === undefined || below === undefined || above < below,
      'can never hold. Make "above" less than "below"',
    ),
]);

export function fits(value: number | undefined, wanted: z.output<typeof bounds>): boolean {
  if (value === undefined || typeof wanted === "number") return value === wanted;
  return value < (wanted.below ?? Number.POSITIVE_INFINITY) && value > (wanted.above ?? Number.NEGATIVE_INFINITY);
}

/** What a script looks like depends on the words that a game has added, so the loader checks each by itself. */
export const scriptKeys = {
  actions: z.array(z.unknown()).max(200).default([]).meta({ holds: "scripts" }).describe("Its [scripts](scripts.md)."),
};

export const prose = z.string().min(1).max(2000);
export const seconds = z.number().min(0).max(1e9);

export const ONLY_IN_CODE = "must be a function, so it can be given only in code";

/** A function, which only `defineNpc` can give. */
export const code = <Callback>() => z.custom<Callback>((value) => typeof value === "function", ONLY_IN_CODE);

/** Looks up a word from content or a player, which may be `constructor`. */
export const own = <T>(table: Readonly<Partial<Record<string, T>>> | undefined, key: string) =>
  table && Object.hasOwn(table, key) ? table[key] : undefined;

/** A word, a list to pick one from, or words with weights. `Random.oneOf` settles it. */
export function oneOf(word: z.ZodString) {
  const weights = z
    .record(word, z.number().min(0))
    .refine((table) => Object.values(table).some(Boolean), "needs a weight above 0");
  return z.union([word, z.array(word).min(1), weights]);
}

/** One word or several, always read as a list. */
export const words = z.union([label.transform((word) => [word]), z.array(label)]);

/** How NPCs and items are named and described. */
export const namingKeys = {
  name: label.describe("What players call it."),
  short: label.optional().describe("A short description, such as `a gate guard`."),
  long: prose.optional().describe("What `look` says."),
  id: words.default([]).describe("Other words by which commands can name it."),
};

/** For whatever a saved game can name. */
export const formerlyKeys = {
  formerly: words.optional().describe("What it was called before, so that [saved games follow](worlds.md#renaming)."),
};

/** The `if` or `do` of a dialog, quest or chat. Only the scripts feature reads its contents. */
export interface InlineScript {
  readonly key: string;
}

// What these look like depends on the words that a game has added, so the loader checks each by itself.
export const conditions = z.unknown().optional().meta({ holds: "condition" });
export const actions = z.unknown().optional().meta({ holds: "actions" });

/** Actions, unless the first variant whose test holds leads to another tree. A dialog's node is one. */
export interface InlineScriptTree {
  readonly actions?: InlineScript;
  readonly variants?: readonly { test?: InlineScript; next?: InlineScriptTree }[];
}

/** The keys of what a player has paid for goods that a later dialog step gives. Only the scripts feature reads it. */
export type Deposit = string[];
