import type { Area } from "./geometry.js";

/** It stands centred on its `x` and `y`. */
export interface Label extends Area {
  /** Any higher, and nobody could tell whose it is. */
  mostRaise: number;
}

/** How far to raise each label so that it covers none before it. One for which there is no room gets nothing. */
export function arrange(labels: readonly Label[]): (number | undefined)[] {
  /** The lowest first. */
  const placed: Area[] = [];
  return labels.map((label) => {
    let { y } = label;
    for (const other of placed) {
      const isAbreast = Math.abs(other.x - label.x) < (other.width + label.width) / 2;
      if (isAbreast && y > other.y - other.height && y - label.height < other.y) y = other.y - other.height;
    }
    if (label.y - y > label.mostRaise) return undefined;
    placed.push({ ...label, y });
    placed.sort((one, other) => other.y - one.y);
    return label.y - y;
  });
}
