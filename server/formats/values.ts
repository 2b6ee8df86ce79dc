export type Mapping = Record<string, unknown>;

/** A list or a mapping. */
export const isContainer = (value: unknown): value is Record<string | number, unknown> =>
  typeof value === "object" && value !== null;

/** Keys and values in braces. */
export const isMapping = (value: unknown): value is Mapping => isContainer(value) && !Array.isArray(value);
