import { addTo } from "../lists.js";
import type { Random } from "../random.js";
import type { Area } from "../space/area.js";
import type { Spot } from "../space/geometry.js";
import { DOOR, NPCS, PLAYERS, WALL } from "../space/occupancy.js";
import type { Shape } from "../space/shape.js";
import type { Footing, Space } from "../space/space.js";
import type { Steps } from "../steps.js";
import type { Creature } from "./creature.js";

export interface Spawn {
  npc: string;
  /** A tile, or an area to pick tiles from. */
  where: Spot | Area;
  count: number;
  /** Seconds from a death to the next NPC, or `false` for never. */
  respawn?: number | false;
  /** The stops of a route that its NPCs walk round. */
  patrol?: readonly Spot[];
}

const placeOf = ({ npc, where }: Spawn) =>
  "tile" in where ? `${npc} ${where.x},${where.y}` : `${npc} ${Object.values(where.box)}`;
const routeOf = ({ patrol }: Spawn) => `${patrol?.map(({ x, y }) => [x, y])}`;

export function isSamePlace(one: Spawn, other: Spawn): boolean {
  const [here, there] = [one.where, other.where];
  if ("tile" in here && "tile" in there) return one.npc === other.npc && here.x === there.x && here.y === there.y;
  return placeOf(one) === placeOf(other);
}

export const isSameRoute = (one: Spawn, other: Spawn) => one.patrol === other.patrol || routeOf(one) === routeOf(other);

const isAlike = (one: Spawn, other: Spawn) =>
  isSamePlace(one, other) && one.respawn === other.respawn && isSameRoute(one, other);

/** Tiles of two versions of a map are compared, whose widths may differ. */
const MAX_WIDTH = 2 ** 14;

/** From the best match to the worst. */
const LIKENESSES = [
  (spawn: Spawn) => `${placeOf(spawn)} ${spawn.respawn} ${routeOf(spawn)}`,
  placeOf,
  ({ npc }: Spawn) => npc,
];

/** Gives each spawn the slots that are most like it, and takes them out of `spare`. */
export function* match<Slot extends { spawn: Spawn }>(
  spawns: readonly Spawn[],
  spare: Set<Slot>,
): Steps<Map<Spawn, Slot[]>> {
  const kept = new Map<Spawn, Slot[]>();
  for (const spawn of spawns) kept.set(spawn, []);
  const hasRoom = (spawn: Spawn) => kept.get(spawn)!.length < spawn.count;
  const give = (spawn: Spawn, slot: Slot) => {
    kept.get(spawn)!.push(slot);
    spare.delete(slot);
  };
  yield;
  // Nearly all spawns of a large zone are unchanged and alone on their tiles, and those need no key.
  const byTile = new Map<number, Spawn>();
  const tileOf = ({ where }: Spawn) => ("tile" in where ? where.y * MAX_WIDTH + where.x : -1);
  if (spare.size > 0) for (const spawn of spawns.toReversed()) byTile.set(tileOf(spawn), spawn);
  for (const slot of spare) {
    const spawn = byTile.get(tileOf(slot.spawn));
    if (spawn && hasRoom(spawn) && isAlike(spawn, slot.spawn)) give(spawn, slot);
  }
  for (const keyOf of LIKENESSES) {
    if (spare.size === 0) break;
    yield;
    const pools = new Map<string, Slot[]>();
    for (const slot of spare) addTo(pools, keyOf(slot.spawn), slot);
    for (const [spawn, { length }] of kept) {
      if (length === spawn.count) continue;
      for (const slot of pools.get(keyOf(spawn))?.splice(0, spawn.count - length) ?? []) give(spawn, slot);
    }
  }
  return kept;
}

const RANDOM_TRIES = 20;
const TAKEN = WALL | DOOR | NPCS | PLAYERS;

const openTiles = new WeakMap<Area, number[]>();

/** Returns a function that gives a home tile for each NPC of a spawn in turn. */
export function homesFor(space: Space<Creature>, where: Spot | Area, { moves }: Shape): () => Spot {
  const footing = space.of({ size: 1, moves });
  const { occupancy, terrain } = footing;
  if (!("tile" in where)) return () => terrain.spot(pickTile(footing, where, space.kernel.random));
  const around = occupancy.freeTiles(where.tile, NPCS);
  return () => {
    const tile = around.next().value ?? where.tile;
    return tile === where.tile ? where : terrain.spot(tile);
  };
}

function pickTile({ occupancy, terrain }: Footing, area: Area, random: Random): number {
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
