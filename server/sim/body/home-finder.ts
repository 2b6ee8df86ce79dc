import type { Area } from "../space/area.js";
import type { Spot } from "../space/geometry.js";
import { DOOR, NPCS, PLAYERS, WALL } from "../space/occupancy.js";
import type { Space } from "../space/space.js";
import type { Creature } from "./creature.js";

const RANDOM_TRIES = 20;
const TAKEN = WALL | DOOR | NPCS | PLAYERS;

const openTiles = new WeakMap<Area, number[]>();

/** Returns a function that gives a home tile for each NPC of a spawn in turn. */
export function homesFor(space: Space<Creature>, where: Spot | Area): () => Spot {
  const { occupancy, terrain } = space;
  if (!("tile" in where)) return () => terrain.spot(pickTile(space, where));
  const around = occupancy.freeTiles(where.tile, NPCS);
  return () => terrain.spot(around.next().value ?? where.tile);
}

function pickTile({ occupancy, terrain, kernel: { random } }: Space<Creature>, area: Area): number {
  const { left, top, right, bottom } = area.box;
  for (let tries = 0; tries < RANDOM_TRIES; tries++) {
    const spot = terrain.spotAt(left + random.below(right - left + 1), top + random.below(bottom - top + 1));
    if (area.has(spot) && !occupancy.has(spot.tile, TAKEN)) return spot.tile;
  }
  // The area is mostly wall, or crowded.
  const open = openTiles.get(area) ?? [...area.openSpots()].map(({ tile }) => tile);
  openTiles.set(area, open);
  const first = random.below(open.length);
  for (let offset = 0; offset < open.length; offset++) {
    const tile = open[(first + offset) % open.length]!;
    if (!occupancy.has(tile, TAKEN)) return tile;
  }
  return open[first]!;
}
