/** All but `fileBytes` apply to a file together with its includes, each counted as often as it is included. */
export const LPML_LIMITS = {
  fileBytes: 8 * 2 ** 20,
  characters: 8 * 2 ** 20,
  values: 750_000,
  nesting: 100,
  includeDepth: 16,
} as const;
