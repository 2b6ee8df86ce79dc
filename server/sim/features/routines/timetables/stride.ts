import type { Spot } from "../../../core/space/geometry.js";
import { fixedRoute, type Search } from "../../../core/space/routes.js";
import type { Terrain } from "../../../core/space/terrain.js";
import { complete } from "../../../core/steps.js";
import { type Person, spotOf } from "../person.js";
import { lengthOf, stepLength } from "./atlas.js";
import type { Leg } from "./legs.js";

/** What is left of a walk at some moment. */
export interface Stride {
  /** The tile that they last stood on, and when they left it. */
  tile: number;
  since: number;
  rest: number[];
  /** In tiles a second. */
  speed: number;
}

export interface Way {
  from: Spot;
  to: Spot;
  path: number[];
}

export function* findWay(person: Person, leg: Leg, map: Terrain, start = spotOf(person, leg.from)): Search<Way> {
  const terrain = map.for(person.traits);
  // The timetable knows nothing of walls that were added since the map was drawn.
  const [from, to] = [terrain.openNear(start), terrain.openNear(spotOf(person, leg.to))];
  return { from, to, path: terrain.areJoined(from.tile, to.tile) ? yield* fixedRoute(terrain, from, to) : [] };
}

export const wayOf = (...walk: Parameters<typeof findWay>): Way => complete(findWay(...walk));

/** Someone who walks a way from `start` to `end` has covered as much of it as of that time. */
export function strideAt(now: number, { from, path }: Way, start: number, end: number, terrain: Terrain): Stride {
  const speed = (lengthOf(from.tile, path, terrain) * 1000) / (end - start);
  let [tile, since, taken] = [from.tile, start, 0];
  for (const next of path) {
    const reached = since + (stepLength(tile, next, terrain) * 1000) / speed;
    if (reached > now + 1e-3) break;
    [tile, since] = [next, reached];
    taken++;
  }
  return { tile, since, rest: path.slice(taken), speed };
}

export function positionOn(person: Person, leg: Leg, now: number, terrain: Terrain): Spot {
  return terrain.spot(strideAt(now, wayOf(person, leg, terrain), leg.start, leg.end, terrain).tile);
}
