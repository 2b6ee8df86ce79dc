import { directPath } from "./direct-path.js";
import type { Spot } from "./geometry.js";
import { WALL } from "./occupancy.js";
import { Routes } from "./routes.js";
import type { Terrain } from "./terrain.js";

/** A path between two tiles of one region, found at one go. It is the same in every process, whoever stands where. */
export function fixedRoute(terrain: Terrain, from: Spot, to: Spot): number[] {
  const direct = directPath({ terrain, cells: terrain.blocked }, from, to, WALL);
  if (direct) return direct;
  const search = Routes.of(terrain).find(from, to);
  for (;;) {
    const { done, value } = search.next();
    if (done) return value;
  }
}
