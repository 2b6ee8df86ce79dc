import FlatQueue from "flatqueue";
import type { Area } from "../space/area.js";
import { fixedRoute } from "../space/fixed-route.js";
import type { Spot } from "../space/geometry.js";
import type { Terrain } from "../space/terrain.js";

const MAX_CACHED = 50_000;

export interface Point {
  readonly zone: string;
  readonly spot: Spot;
  /** A place in which each person has a tile of their own. `spot` is then its middle. */
  readonly area?: Area;
}

/** A walk within one zone. */
export interface Hop {
  from: Point;
  to: Point;
  /** In tiles. */
  length: number;
}

export interface Chart {
  readonly terrain: Terrain;
  readonly doors: readonly { area: Area; to: { zone: string; x: number; y: number } }[];
}

export const stepLength = (from: number, to: number, { width }: Terrain) =>
  from % width === to % width || Math.floor(from / width) === Math.floor(to / width) ? 1 : Math.SQRT2;

export const lengthOf = (start: number, path: readonly number[], terrain: Terrain) =>
  path.reduce((total, tile, index) => total + stepLength(path[index - 1] ?? start, tile, terrain), 0);

export const totalLength = (hops: readonly Hop[]) => hops.reduce((total, { length }) => total + length, 0);

/** By terrain, so that a reload measures only the maps that changed. */
const distances = new WeakMap<Terrain, Map<number, number>>();

function distanceOn(terrain: Terrain, from: Spot, to: Spot): number {
  const known = distances.get(terrain) ?? distances.set(terrain, new Map()).get(terrain)!;
  const key = from.tile * terrain.blocked.length + to.tile;
  if (known.size >= MAX_CACHED) known.clear();
  if (!known.has(key)) known.set(key, lengthOf(from.tile, fixedRoute(terrain, from, to), terrain));
  return known.get(key)!;
}

/** Ways between zones, worked out from their maps and doors alone. No zone need be running. */
export class Atlas {
  private readonly exits = new Map<string, { door: Point; beyond: Point }[]>();

  constructor(readonly charts: ReadonlyMap<string, Chart>) {}

  /** The shortest, or nothing if there is none. It leaves a zone only if there is no way within it. */
  route(from: Point, to: Point): Hop[] | undefined {
    if (this.areJoined(from, to)) return [this.hop(from, to)];
    const queue = new FlatQueue<{ at: Point | undefined; hops: Hop[] }>();
    const reached = new Set<Point>();
    for (queue.push({ at: from, hops: [] }, 0); queue.length > 0; ) {
      const { at, hops } = queue.pop()!;
      if (!at) return hops;
      if (reached.has(at)) continue;
      reached.add(at);
      const ways = this.areJoined(at, to) ? [{ door: to, beyond: undefined }] : this.exitsOf(at.zone);
      for (const { door, beyond } of ways) {
        if (!this.areJoined(at, door) || (beyond && reached.has(beyond))) continue;
        const longer = [...hops, this.hop(at, door)];
        queue.push({ at: beyond, hops: longer }, totalLength(longer) + longer.length);
      }
    }
    return undefined;
  }

  private hop(from: Point, to: Point): Hop {
    return { from, to, length: distanceOn(this.charts.get(from.zone)!.terrain, from.spot, to.spot) };
  }

  private areJoined(one: Point, other: Point): boolean {
    return one.zone === other.zone && this.charts.get(one.zone)!.terrain.areJoined(one.spot.tile, other.spot.tile);
  }

  private exitsOf(zone: string) {
    const list = () =>
      this.charts.get(zone)!.doors.flatMap(({ area, to }) => {
        const [spot, terrain] = [area.middle(), this.charts.get(to.zone)?.terrain];
        return spot && terrain
          ? [{ door: { zone, spot }, beyond: { zone: to.zone, spot: terrain.spotAt(to.x, to.y) } }]
          : [];
      });
    return this.exits.get(zone) ?? this.exits.set(zone, list()).get(zone)!;
  }
}
