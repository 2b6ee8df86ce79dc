import { CHUNK, Chunk, clearCost } from "./chunk.js";
import { directPath, type Ground } from "./direct-path.js";
import { type Spot, tilesApart } from "./geometry.js";
import { WALL } from "./occupancy.js";
import { END, PortalSearch, Portals, type Waypoint } from "./portals.js";
import type { Terrain } from "./terrain.js";

// A search pauses after this much work. It is counted, not timed, and counts the same cached or not, so replays agree.
const PORTALS_PER_SLICE = 300;
const LEGS_PER_SLICE = 100;
const WAYPOINTS_TO_SKIP = 6;
/** All of a map of 2,048 by 2,048 tiles. Beyond that the cache starts afresh, which changes no route. */
const MAX_CACHED_CHUNKS = 16_384;

/** A search that yields whenever it has done enough for one tick. */
export type Search<Result> = Generator<void, Result, void>;

const shared = new WeakMap<Terrain, Routes>();

/**
 * Long routes, planned over the portals between chunks. They take no account of creatures.
 * A route, and the number of slices that it takes, depend only on the terrain and the two tiles.
 */
export class Routes {
  private readonly ground: Ground;
  private portals: Portals;

  constructor(
    private readonly terrain: Terrain,
    private readonly maxCachedChunks = MAX_CACHED_CHUNKS,
  ) {
    this.portals = new Portals(terrain);
    this.ground = { terrain, cells: terrain.blocked };
    terrain.changed.on((box) => this.portals.forget(box));
  }

  /** The one that everything on a terrain shares. */
  static of(terrain: Terrain): Routes {
    if (!shared.has(terrain)) shared.set(terrain, new Routes(terrain));
    return shared.get(terrain)!;
  }

  /** The two spots must be in one region. A search cannot go on once the terrain has changed. */
  *find(from: Spot, to: Spot): Search<number[]> {
    if (this.portals.chunkCount > this.maxCachedChunks) this.portals = new Portals(this.terrain);
    const { portals } = this;
    const search = new PortalSearch(this.terrain, portals, from, to);
    while (!search.advance(PORTALS_PER_SLICE)) yield;
    const waypoints = search.finish();
    const nearby = this.walkNearby(from, to, waypoints.at(-1)!.cost);
    if (nearby) return nearby;
    const path: number[] = [];
    for (let index = 0, legs = 1; index < waypoints.length - 1; legs++) {
      index = this.extend(path, portals, waypoints, index);
      if (legs % LEGS_PER_SLICE === 0) yield;
    }
    return path;
  }

  /** A walk in a chunk laid over both spots, for which a portal can be far out of the way. */
  private walkNearby(from: Spot, to: Spot, costToBeat: number): number[] | undefined {
    if (tilesApart(from, to) >= CHUNK) return undefined;
    const edge = (a: number, b: number) => Math.max(0, (a + b - CHUNK + 1) >> 1);
    const chunk = new Chunk(this.terrain, edge(from.x, to.x), edge(from.y, to.y));
    chunk.flood(to);
    const cost = chunk.costTo(from);
    return cost >= 0 && cost < costToBeat ? chunk.walk(from, to) : undefined;
  }

  /** Takes `path` on from one waypoint to a later one, past those between if it can, and gives that one's index. */
  private extend(path: number[], portals: Portals, waypoints: Waypoint[], index: number): number {
    const start = waypoints[index]!;
    for (let end = Math.min(index + WAYPOINTS_TO_SKIP, waypoints.length - 1); end > index + 1; end--) {
      const { spot, cost } = waypoints[end]!;
      if (cost - start.cost === clearCost(this.terrain, start.spot, spot)) break;
      const shortCut = directPath(this.ground, start.spot, spot, WALL);
      if (!shortCut) continue;
      append(path, shortCut);
      return end;
    }
    const next = waypoints[index + 1]!;
    if (next.portal === END) append(path, portals.legInside(start.spot, next.spot));
    else if (start.portal === END) append(path, portals.legOut(start.spot, next.portal));
    else append(path, portals.legBetween(start.portal, next.portal));
    return index + 1;
  }
}

function append(path: number[], tiles: readonly number[]): void {
  for (const tile of tiles) path.push(tile);
}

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
