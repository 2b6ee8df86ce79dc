import { z } from "zod";
import { finds, label, looseKey, term } from "../../core/vocabulary.js";

/** The stage of every plot until it is set. */
export const FIRST_STAGE = "start";

/** `subject` is an NPC's id, or `zone/place`. The key is of a player's variables, or the world's. */
export const plotKey = (subject: string) => `plot:${looseKey(subject)}`;

const stage = z.union([term.meta(finds("stages")), z.int().min(0).transform(String)]);

/** A stage for each of some NPCs and places. `mentions` has the loader check them against the whole world. */
export const stages = (mentions: string) =>
  z
    .record(label.meta(finds("self", "npcs", "zone places")), stage)
    .refine((all) => Object.keys(all).length > 0, 'needs an NPC or a place, as in { christine: "missing" }')
    .meta({ mentions });
