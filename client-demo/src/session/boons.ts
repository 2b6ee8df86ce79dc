export interface Boon {
  name: string;
  curse: boolean;
}

/** The effects that are also a `status`, and whose names are adjectives. */
export const STATES = ["stunned", "hidden", "unconscious"];

/** Reads a creature's `effects`. */
export const boonsIn = (effects: string | undefined): Boon[] =>
  effects ? effects.split("\n").map((line) => ({ name: line.slice(1), curse: line.startsWith("-") })) : [];
