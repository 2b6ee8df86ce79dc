/** All but `fileBytes` apply to a file together with its includes, each counted as often as it is included. */
export const LPML_LIMITS = {
  fileBytes: 16 * 2 ** 20,
  characters: 32 * 2 ** 20,
  values: 2_000_000,
  nesting: 100,
  includeDepth: 16,
} as const;
