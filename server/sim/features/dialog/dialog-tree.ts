import { z } from "zod";
import { type Line, line } from "../../core/creatures/bands.js";
import { text } from "../../core/text.js";
import { actions, conditions, finds, type InlineScript, label, reference } from "../../core/vocabulary.js";

const nodeName = label.meta(finds("nodes"));

const choice = z.strictObject({
  say: text.describe("What the player says."),
  if: conditions.describe("It is offered only while this holds."),
  do: actions.describe("What happens when it is chosen."),
  next: nodeName.optional().describe("The node that follows. Without it, the dialog ends."),
});

const variant = z
  .strictObject({
    if: conditions.describe("When it applies."),
    say: line.optional().describe("Said in place of the node's line."),
    next: nodeName.optional().describe("Another node to go to instead."),
  })
  .refine((keys) => "if" in keys && "say" in keys !== "next" in keys, 'needs "if", and either "say" or "next"');

const node = z.strictObject({
  say: line.describe("What the NPC says: a text, or texts by band."),
  variants: z.array(variant).max(20).default([]).describe("The first whose condition holds applies."),
  do: actions.describe("What happens each time that it is said."),
  choices: z.array(choice).max(20).default([]).describe("What the player can answer."),
});

export const dialogSchema = z.strictObject({
  start: nodeName.optional().describe("The first node. The first listed, unless given."),
  nodes: z
    .record(label, node)
    .refine((nodes) => Object.keys(nodes).length > 0, "needs at least one node")
    .describe("Each thing that the NPC says, by name."),
});

export interface DialogNode {
  /** Absent for a greeting. `digest` is a checksum of the dialog's file. */
  source?: { dialog: string; name: string; digest: number };
  say: Line;
  variants: { test?: InlineScript; say?: Line; next?: DialogNode }[];
  actions?: InlineScript;
  choices: { say: string; test?: InlineScript; actions?: InlineScript; next?: DialogNode }[];
}

export const talkKeys = {
  greeting: line
    .optional()
    .describe("A one-line dialog: a text, or texts by band. With `dialog` as well, it is said before the tree begins."),
  dialog: reference("dialogs").optional().describe("A tree in `dialogs/`."),
  portrait: reference("pictures").optional().describe("An image in `pictures/`, shown in its dialogs."),
};
