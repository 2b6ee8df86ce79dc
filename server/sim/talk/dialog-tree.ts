import { z } from "zod";
import { label, type Parsed, prose, reference } from "../kernel/vocabulary.js";

const choice = z.strictObject({
  say: prose.describe("What the player says."),
  next: label.optional().describe("The node that follows. Without it, the dialog ends."),
});

const node = z.strictObject({
  say: prose.describe("What the NPC says."),
  choices: z.array(choice).max(20).default([]).describe("What the player can answer."),
});

export const dialogSchema = z.strictObject({
  start: label.optional().describe("The first node. The first listed, unless given."),
  nodes: z
    .record(label, node)
    .refine((nodes) => Object.keys(nodes).length > 0, "needs at least one node")
    .describe("Each thing that the NPC says, by name."),
});

export interface DialogNode {
  say: string;
  choices: { say: string; next?: DialogNode }[];
}

export const talkKeys = {
  greeting: prose.optional().describe("A one-line dialog. With `dialog` as well, it is said before the tree begins."),
  dialog: reference("dialogs").optional().describe("A tree in `dialogs/`."),
};

declare module "../body/creature.js" {
  interface Traits extends Parsed<typeof talkKeys> {}
}
