import type { Creature } from "../body/creature.js";
import type { Spot } from "../space/geometry.js";
import type { Stage } from "./stage.js";

export const directionOf = (from: Spot, to: Spot) => [
  ...(to.y === from.y ? [] : [to.y < from.y ? "north" : "south"]),
  ...(to.x === from.x ? [] : [to.x < from.x ? "west" : "east"]),
];

/** Ghosts and operators inside an NPC pass unnoticed. */
export const isInTheFlesh = ({ dead, possessing }: Creature) => !dead && possessing === undefined;

/** Calls `listener` when a creature has moved from one room of the zone into another. */
export function onRoomChange(stage: Stage, listener: (creature: Creature) => void): void {
  const { space, walks, locator, view } = stage;
  const isCrossing = (from: number, to: number) => locator.roomAt(from) !== locator.roomAt(to);
  space.moved.on((creature) => {
    if (!locator.hasRooms || creature.previousTile < 0) return;
    if (isCrossing(creature.previousTile, creature.tile)) listener(creature);
  });
  // Nobody waits for a quiet walk, unless its script might be seen.
  walks.planned.on((npc) => {
    if (!locator.hasRooms || !npc.walk?.path.some((tile) => isCrossing(npc.tile, tile))) return;
    if (space.players.near(npc, view).length > 0 && locator.ownersOf(npc).length > 0) walks.hurry(npc.walk);
  });
}
