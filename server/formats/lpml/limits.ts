import type { Position } from "../problem.js";
import { counted, type Report } from "../report.js";

/** All but `fileBytes` apply to a file together with its includes, each counted as often as it is included. */
export const LPML_LIMITS = {
  fileBytes: 8 * 2 ** 20,
  characters: 8 * 2 ** 20,
  values: 750_000,
  nesting: 100,
  includeDepth: 16,
} as const;

const EXCESSES = {
  characters: (limit: string) => `With its includes the file has more than ${limit} characters. Include less.`,
  values: (limit: string) => `With any includes the file holds more than ${limit} values. Make it smaller.`,
  nesting: (limit: string) => `Lists and objects are nested more than ${limit} deep. Flatten them.`,
  includeDepth: (limit: string) => `Includes are nested more than ${limit} files deep. Include the last more directly.`,
};

/** How large a file is with its includes in place. It is added up, so a bomb is refused without being expanded. */
export type Size = Record<keyof typeof EXCESSES, number>;

const MEASURES = Object.keys(EXCESSES) as (keyof Size)[];

export function addInclude(size: Size, included: Size, nesting: number): void {
  size.characters += included.characters;
  size.values += included.values;
  size.nesting = Math.max(size.nesting, nesting + included.nesting);
  size.includeDepth = Math.max(size.includeDepth, included.includeDepth + 1);
}

export function checkSize(size: Partial<Size>, report: Report, blame: () => Position): void {
  const excess = MEASURES.find((measure) => (size[measure] ?? 0) > LPML_LIMITS[measure]);
  if (excess) report.abandonRead(blame(), EXCESSES[excess](counted(LPML_LIMITS[excess])));
}
