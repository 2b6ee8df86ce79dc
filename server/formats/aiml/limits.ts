import type { Report } from "../report.js";
import { Budget } from "../report.js";

export const AIML_LIMITS = {
  fileBytes: 16 * 2 ** 20,
  nesting: 64,
  /** Tags in one category. */
  categoryTags: 20_000,
  /** Characters on each side of a substitution. */
  substitution: 200,

  // The rest are of all the files of one personality.
  bytes: 24 * 2 ** 20,
  tags: 750_000,
  /** Characters of what a line is matched against: patterns, thats, topics, sets and maps. */
  phrases: 6_000_000,
  /** Characters of substitution files. */
  substitutions: 200_000,
} as const;

const EXCESSES = {
  bytes: (limit: string) => `This personality has more than ${limit} bytes. Remove some files.`,
  tags: (limit: string) => `This personality has more than ${limit} tags. Remove some categories.`,
  phrases: (limit: string) =>
    `This personality has more than ${limit} characters in its patterns, sets and maps. Remove some.`,
  substitutions: (limit: string) => `This personality has more than ${limit} characters of substitutions. Remove some.`,
};

export type PersonalityBudget = Budget<keyof typeof EXCESSES>;

export const personalityBudget = (report: Report): PersonalityBudget => new Budget(AIML_LIMITS, EXCESSES, report);
