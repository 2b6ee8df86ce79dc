import { z } from "zod";
import { amount, label, prose, reference, term } from "../kernel/vocabulary.js";

// Schemas for the values of words. What `mentions` marks is checked by the loader once the whole world is read.

export const SCOPES = ["self", "player", "place", "zone", "world"] as const;
export const NAMES = ["self", "player", "cause", "enemy", "target", "place", "zone", "time"] as const;
export const PLACEHOLDER = /\{([^{}]+)\}/g;

const VARIABLE = new RegExp(`^(${SCOPES.join("|")})\\.[\\p{L}\\p{N} _-]+$`, "iu");

const isPlaceholder = (word: string) => VARIABLE.test(word) || NAMES.some((name) => name === word.toLowerCase());

/** Text that can hold names, such as `{player}`, and variables, such as `{world.deaths}`. */
export const text = prose
  .refine(
    (words) => [...words.matchAll(PLACEHOLDER)].every(([, word]) => isPlaceholder(word!)),
    `can hold only ${NAMES.map((name) => `{${name}}`).join(", ")}, and variables such as {player.visits}`,
  )
  .meta({ mentions: "text" });

const variableName = z
  .string()
  .max(100)
  .regex(VARIABLE, `must begin with ${SCOPES.join(", ")} and a dot, as in "player.visits"`);
export const variableRead = variableName.meta({ mentions: "variable" });
export const variableWritten = variableName.meta({ mentions: "assignment" });
export const variableValue = z.union([amount, z.boolean(), z.string().max(200)]);

export const signalSent = term.meta({ mentions: "signal" });
export const signalHeard = term.meta({ mentions: "hearing" });

export const place = label.meta({ mentions: "place" });
/** `[x, y]`, `place` or `zone/place`. */
export const destination = z.union([
  label.meta({ mentions: "destination" }),
  z.tuple([z.int().min(0), z.int().min(0)]).meta({ mentions: "destination" }),
]);
/** The same, in the zone where the script runs. */
export const localDestination = z.union([place, z.tuple([z.int().min(0), z.int().min(0)]).meta({ mentions: "place" })]);

export const count = z.int().min(1).max(100).default(1);
export const itemOrCorpse = z.string().meta({ refersTo: ["items"], or: ["corpse"] });

/** `item`, or `{ item, count }`. */
export const someItems = z.union([
  reference("items").transform((item) => ({ item, count: 1 })),
  z.strictObject({ item: reference("items"), count }),
]);

export const DIRECTIONS = ["north", "east", "south", "west"] as const;
export const direction = z.enum(DIRECTIONS);
