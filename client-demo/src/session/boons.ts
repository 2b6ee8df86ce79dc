export interface Boon {
  name: string;
  curse: boolean;
}

/** Reads a creature's `effects`. */
export const boonsIn = (effects: string | undefined): Boon[] =>
  effects ? effects.split("\n").map((line) => ({ name: line.slice(1), curse: line.startsWith("-") })) : [];
