import { z } from "zod";

/** Conditions and actions in the words of scripts, held by a dialog, a quest or a chat. Only the scripts look inside. */
export interface Clause {
  readonly key: string;
}

// What these look like depends on the words that a game has added, so the loader checks each by itself.
export const conditions = z.unknown().optional().meta({ holds: "condition" });
export const actions = z.unknown().optional().meta({ holds: "actions" });
