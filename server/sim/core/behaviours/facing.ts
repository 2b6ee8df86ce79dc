import type { Creature } from "../creatures/creature.js";
import type { Core } from "../needs.js";

export const OFFSETS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] } as const;

export type Direction = keyof typeof OFFSETS;

export const directionOf = (across: number, down: number): Direction =>
  Math.abs(across) > Math.abs(down) ? (across < 0 ? "west" : "east") : down < 0 ? "north" : "south";

/** It lasts until the creature's next step. */
export function face({ kernel, population }: Core, creature: Creature, direction: Direction): void {
  creature.facing = direction;
  kernel.events.emit("faced", creature, { direction });
  population.changed.emit(creature);
}
