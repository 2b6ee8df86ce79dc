export const AIML_LIMITS = {
  fileBytes: 16 * 2 ** 20,
  /** Of all the files of one personality. */
  totalBytes: 64 * 2 ** 20,
  nesting: 64,
  /** Tags in one category. */
  categoryTags: 20_000,
  /** Characters on each side of a substitution. */
  substitution: 200,
} as const;
