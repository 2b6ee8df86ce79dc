import type { ZoneDefinition } from "../definitions.js";
import type { Spot } from "../space/geometry.js";

const regionsWithExits = new WeakMap<ZoneDefinition, ReadonlySet<number>>();

/** Whether a walk from a tile leads to a door or to the zone's start. */
export function hasExit(zone: ZoneDefinition, { x, y }: Pick<Spot, "x" | "y">): boolean {
  const { terrain, start, doors } = zone;
  if (!regionsWithExits.has(zone)) {
    const exits = [...start, ...doors.flatMap(({ area }) => [...area.openSpots()])];
    regionsWithExits.set(zone, new Set(exits.map(({ tile }) => terrain.regionOf(tile))));
  }
  return terrain.isOpen(x, y) && regionsWithExits.get(zone)!.has(terrain.regionOf(terrain.spotAt(x, y).tile));
}

/** Where a player belongs on a map that may have changed: the nearest open tile, with a way out if they had one. */
export const placeOn = (zone: ZoneDefinition, at: Pick<Spot, "x" | "y">, hadExit: boolean): Spot =>
  zone.terrain.openNear(at, hadExit ? (spot) => hasExit(zone, spot) : undefined);
