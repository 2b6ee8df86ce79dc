import { z } from "zod";

/** Conditions and actions in the words of scripts, held by a dialog, a quest or a chat. Only the scripts look inside. */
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

/** What a player has paid towards goods that a later clause gives. It starts empty, and only the director reads it. */
export type Deposit = string[];
