import type { Runtime } from "./runtime.js";
import type { Point } from "./types.js";
import { isPoint } from "./units.js";

/** The zone's walls. */
export interface Blocking {
  /** Whether a position is on the map, and on no wall. */
  isOpen(position: Point): boolean;
}

export function blocking<Client>({ zone, units }: Runtime<Client>): Blocking {
  return {
    isOpen(position) {
      if (!isPoint(position)) return false;
      const { x, y } = units.toTiles(position);
      return zone.space.terrain.isOpen(Math.round(x), Math.round(y));
    },
  };
}
