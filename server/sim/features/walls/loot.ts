import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { nearest } from "../../core/space/geometry.js";
import type { Body } from "../items/bodies.js";

/** Moves what is left in a wall, or dropped by one who flew there, to where the nearest player can walk. */
export function keepLootInReach(zone: Needs<"walls">): void {
  const { space, bodies, population, kernel } = zone;
  const land = (body: Body) => {
    const { terrain } = space;
    const standing = space.players.near(body, zone.view).filter(({ x, y }) => terrain.isOpen(x, y));
    const taker = nearest(body, standing);
    const spot = terrain.openNear(body, taker && (({ tile }) => terrain.areJoined(taker.tile, tile)));
    if (spot.tile !== body.tile) bodies.move(body, spot);
  };
  let fallen: Creature | undefined;
  population.gone.on((npc) => {
    fallen = npc.dead && npc.moves !== "walk" ? npc : undefined;
  });
  bodies.changed.on((body) => {
    const hasFallen = fallen !== undefined && body.names.includes(fallen.id);
    if (hasFallen) fallen = undefined;
    const isInWall = !space.terrain.isOpen(body.x, body.y);
    if ((hasFallen || isInWall) && bodies.byId.has(body.id) && !kernel.restoring) land(body);
  });
  space.tilesChanged.on(({ box }) => {
    for (const body of bodies.index.within(box)) if (!space.terrain.isOpen(body.x, body.y)) land(body);
  });
}
