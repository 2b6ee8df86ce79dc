import { z } from "zod";
import { type Parsed, seconds } from "../kernel/vocabulary.js";

export const scriptRules = {
  randomEvery: seconds.min(1).default(10).describe("About how often the trigger `random` comes."),
  chainDepth: z.int().min(1).max(64).default(16).describe("How deep scripts may set each other off."),
};

export type ScriptRules = Parsed<typeof scriptRules>;
