export const MAX_SIZE = 3;
export const MOVES = ["walk", "fly", "phase"] as const;

/** What decides where a body can be. */
export interface Shape {
  /** Its side, in tiles. It is said to be at the top left one. */
  readonly size: number;
  readonly moves: (typeof MOVES)[number];
}

/** Whether it is one tile that walks, as a map is drawn for. */
export const isPlain = ({ size, moves }: Shape) => size === 1 && moves === "walk";
