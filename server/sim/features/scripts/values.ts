import { z } from "zod";
import { SCOPES, VARIABLE } from "../../core/text.js";
import { amount, label, part, term } from "../../core/vocabulary.js";

// Schemas for the values of words. What `mentions` marks is checked by the loader once the whole world is read.

const variableName = z
  .string()
  .max(100)
  .regex(VARIABLE, `must begin with ${SCOPES.join(", ")} and a dot, as in "player.visits"`);
export const variableRead = variableName.meta({ mentions: "variable" });
export const variableWritten = variableName.meta({ mentions: "assignment" });
export const variableValue = z.union([amount, z.boolean(), z.string().max(200)]);

export const signalSent = term.meta({ mentions: "signal" });
export const signalHeard = term.meta({ mentions: "hearing" });

const tile = z.tuple([part("x", z.int().min(0)), part("y", z.int().min(0))]);

export const place = label.meta({ mentions: "place" });
/** `[x, y]`, `place` or `zone/place`. */
export const destination = z.union([label.meta({ mentions: "destination" }), tile.meta({ mentions: "destination" })]);
/** The same, in the zone where the script runs. */
export const localDestination = z.union([place, tile.meta({ mentions: "place" })]);

export const count = z.int().min(1).max(100).default(1);
export const itemOrCorpse = z.string().meta({ refersTo: ["items"], or: ["corpse"] });

export const DIRECTIONS = ["north", "east", "south", "west"] as const;
export const direction = z.enum(DIRECTIONS);
