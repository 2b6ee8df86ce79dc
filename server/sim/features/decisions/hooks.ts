import { z } from "zod";
import type { Handle } from "../../core/creatures/creature.js";
import { code, type Parsed } from "../../core/vocabulary.js";

export const hookKeys = {
  data: z.record(z.string(), z.unknown()).default({}).describe("Free-form, for a game's own code to read."),
  setup: code<(npc: Handle) => void>()
    .optional()
    .describe("In code only. Called for each new NPC once its keys are applied, after the hooks of its types."),
};

declare module "../../core/creatures/creature.js" {
  interface Traits extends Parsed<typeof hookKeys> {}
}
