import type { Sheet } from "./sheet.js";

/** The side of the people and guards who have no faction. */
export const NO_FACTION = "";

/**
 * A player's own sheet counts the pardons that each side has given them, and a grievance notes that count when it
 * arises. So one pardon ends every earlier grievance, in any zone or process, and no NPC has to be told.
 */
export interface Grievance {
  /** The id of the faction that was wronged. Absent for a beast, which pardons nobody. */
  readonly side?: string;
  readonly pardons: number;
}

export interface Grudge extends Grievance {
  readonly identity: string | object;
}

interface Player {
  readonly sheet: Sheet;
}

const keyOf = (side: string) => `pardons:${side}`;

export const pardonsOf = ({ sheet }: Player, side: string | undefined) =>
  side === undefined ? 0 : Number(sheet.story.variables.get(keyOf(side)) ?? 0);

export const isSettled = ({ side, pardons }: Grievance, player: Player) => pardons < pardonsOf(player, side);

export function addPardon(player: Player, side: string): void {
  player.sheet.story.variables.set(keyOf(side), pardonsOf(player, side) + 1);
}
