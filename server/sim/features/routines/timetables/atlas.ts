import FlatQueue from "flatqueue";
import type { Area } from "../../../core/space/area.js";
import { type Spot, tilesApart } from "../../../core/space/geometry.js";
import { fixedRoute } from "../../../core/space/routes.js";
import type { Terrain } from "../../../core/space/terrain.js";
import type { Steps } from "../../../core/steps.js";

const MAX_CACHED = 50_000;
/** More zones than this behind one door are searched like any others. */
const LARGEST_DEAD_END = 16;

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

function* distanceOn(terrain: Terrain, from: Spot, to: Spot): Steps<number> {
  const known = distances.get(terrain) ?? distances.set(terrain, new Map()).get(terrain)!;
  const key = from.tile * terrain.blocked.length + to.tile;
  if (known.size >= MAX_CACHED) known.clear();
  if (!known.has(key)) known.set(key, lengthOf(from.tile, yield* fixedRoute(terrain, from, to), terrain));
  return known.get(key)!;
}

/** A door, taken in one direction. */
interface Exit {
  readonly door: Point;
  readonly beyond: Point;
  /** The walk from `beyond` to each exit of that zone, once it has been measured. */
  readonly onward: (Hop | undefined)[];
  /** The zones behind it if it is their only way in and out, and otherwise `false`. */
  deadEnd?: ReadonlySet<string> | false;
}

/** A way so far. Without an `exit` it is complete. */
interface Trail {
  before: Trail | undefined;
  hop: Hop;
  exit: Exit | undefined;
  cost: number;
}

const hopsOf = (last: Trail) => {
  const hops: Hop[] = [];
  for (let trail: Trail | undefined = last; trail; trail = trail.before) hops.push(trail.hop);
  return hops.reverse();
};

/** Ways between zones, worked out from their maps and doors alone. No zone need be running. */
export class Atlas {
  private readonly exits = new Map<string, Exit[]>();
  /** A week's routine, and everyone who shares its places, asks for the same ways. */
  private readonly found = new WeakMap<Point, WeakMap<Point, readonly Hop[] | undefined>>();

  constructor(readonly charts: ReadonlyMap<string, Chart>) {}

  /** The shortest, or nothing if there is none. It leaves a zone only if there is no way within it. */
  *route(from: Point, to: Point): Steps<Hop[] | undefined> {
    if (this.areJoined(from, to)) return [yield* this.hop(from, to)];
    const known = this.found.get(from) ?? this.found.set(from, new WeakMap()).get(from)!;
    if (!known.has(to)) known.set(to, yield* this.search(from, to));
    return known.get(to)?.slice();
  }

  private *search(from: Point, to: Point): Steps<Hop[] | undefined> {
    const queue = new FlatQueue<Trail>();
    const taken = new Set<Exit>();
    const add = (before: Trail | undefined, hop: Hop, exit?: Exit) => {
      const cost = (before?.cost ?? 0) + hop.length + 1;
      queue.push({ before, hop, exit, cost }, cost);
    };
    const goOn = function* (this: Atlas, at: Point, measured: Exit["onward"], before?: Trail): Steps {
      for (const [index, exit] of this.exitsOf(at.zone).entries()) {
        exit.deadEnd ??= this.deadEndBehind(exit);
        if (taken.has(exit) || (exit.deadEnd && !exit.deadEnd.has(to.zone))) continue;
        measured[index] ??= this.areJoined(at, exit.door) ? yield* this.hop(at, exit.door) : undefined;
        if (measured[index]) add(before, measured[index], exit);
      }
    }.bind(this);
    yield* goOn(from, []);
    for (let trail = queue.pop(); trail; trail = queue.pop()) {
      const { exit } = trail;
      if (!exit) return hopsOf(trail);
      if (taken.has(exit)) continue;
      taken.add(exit);
      if (this.areJoined(exit.beyond, to)) add(trail, yield* this.hop(exit.beyond, to));
      else yield* goOn(exit.beyond, exit.onward, trail);
    }
    return undefined;
  }

  /** Without this, a street of houses would have the walk from each door to every other measured. */
  private deadEndBehind({ door, beyond }: Exit): ReadonlySet<string> | false {
    const zones = new Set([beyond.zone]);
    const isWayBack = (point: Point) => this.areJoined(point, door) && tilesApart(point.spot, door.spot) <= 1;
    for (const zone of zones) {
      if (zone === door.zone || zones.size > LARGEST_DEAD_END) return false;
      for (const exit of this.exitsOf(zone)) if (!isWayBack(exit.beyond)) zones.add(exit.beyond.zone);
    }
    return zones;
  }

  private *hop(from: Point, to: Point): Steps<Hop> {
    return { from, to, length: yield* distanceOn(this.charts.get(from.zone)!.terrain, from.spot, to.spot) };
  }

  private areJoined(one: Point, other: Point): boolean {
    return one.zone === other.zone && this.charts.get(one.zone)!.terrain.areJoined(one.spot.tile, other.spot.tile);
  }

  private exitsOf(zone: string): Exit[] {
    const list = () =>
      this.charts.get(zone)!.doors.flatMap(({ area, to }) => {
        const [spot, terrain] = [area.middle(), this.charts.get(to.zone)?.terrain];
        return spot && terrain
          ? [{ door: { zone, spot }, beyond: { zone: to.zone, spot: terrain.spotAt(to.x, to.y) }, onward: [] }]
          : [];
      });
    return this.exits.get(zone) ?? this.exits.set(zone, list()).get(zone)!;
  }
}
