import FlatQueue from "flatqueue";
import { directPath, type Ground } from "./direct-path.js";
import type { Spot } from "./geometry.js";
import { WALL } from "./occupancy.js";
import { Portals } from "./portals.js";
import type { Terrain } from "./terrain.js";
import { searchWindow } from "./window-search.js";

// A search pauses after this much work, which is counted and not timed so that replays agree.
const PORTALS_PER_SLICE = 300;
const LEGS_PER_SLICE = 24;
const WAYPOINTS_TO_SKIP = 6;
const MAX_CACHED_LEGS = 20_000;

/** A search that yields whenever it has done enough for one tick. */
export type Search<Result> = Generator<void, Result, void>;

/** Long routes, planned over the portals between chunks. They take no account of creatures. */
export class Routes {
  private readonly portals: Portals;
  private readonly ground: Ground;
  private readonly legs = new Map<number, number[]>();

  constructor(private readonly terrain: Terrain) {
    this.portals = new Portals(terrain);
    this.ground = { terrain, cells: terrain.blocked };
  }

  /** The two spots must be in one region. */
  *find(from: Spot, to: Spot): Search<number[]> {
    const waypoints = (yield* this.chooseWaypoints(from, to)).map((tile) => this.terrain.spot(tile));
    const path: number[] = [];
    for (let index = 0, legs = 1; index < waypoints.length - 1; legs++) {
      const start = waypoints[index]!;
      let end = Math.min(index + WAYPOINTS_TO_SKIP, waypoints.length - 1);
      let leg = directPath(this.ground, start, waypoints[end]!, WALL);
      while (!leg && end > index + 1) leg = directPath(this.ground, start, waypoints[--end]!, WALL);
      path.push(...(leg ?? this.legInChunk(start, waypoints[end]!)));
      index = end;
      if (legs % LEGS_PER_SLICE === 0) yield;
    }
    return path;
  }

  private *chooseWaypoints(from: Spot, to: Spot): Search<number[]> {
    const { portals, terrain } = this;
    const lastSteps = new Map(portals.linksFrom(to.tile).map(({ tile, steps }) => [tile, steps]));
    const withinChunk = portals.measure(portals.chunkOf(to.tile), to.tile)(from.tile);
    if (withinChunk >= 0) lastSteps.set(from.tile, withinChunk);

    const reached = new Map([[from.tile, { steps: 0, previous: -1, done: false }]]);
    const queue = new FlatQueue<number>();
    const reach = (tile: number, steps: number, previous: number) => {
      if (steps >= (reached.get(tile)?.steps ?? Number.POSITIVE_INFINITY)) return;
      reached.set(tile, { steps, previous, done: false });
      const { x, y } = terrain.spot(tile);
      // The slight overestimate breaks the many ties of a four-way grid in favour of the goal.
      queue.push(tile, steps + (Math.abs(x - to.x) + Math.abs(y - to.y)) * 1.001);
    };

    let work = 0;
    for (let tile = from.tile; tile !== to.tile; tile = queue.pop()!) {
      const node = reached.get(tile)!;
      if (node.done) continue;
      node.done = true;
      const links = tile === from.tile ? portals.linksFrom(tile) : portals.linksFromPortal(tile);
      for (const link of links) reach(link.tile, node.steps + link.steps, tile);
      if (lastSteps.has(tile)) reach(to.tile, node.steps + lastSteps.get(tile)!, tile);
      if (++work % PORTALS_PER_SLICE === 0) yield;
    }

    const waypoints: number[] = [];
    for (let tile = to.tile; tile >= 0; tile = reached.get(tile)!.previous) waypoints.push(tile);
    return waypoints.reverse();
  }

  private legInChunk(from: Spot, to: Spot): number[] {
    const key = from.tile * this.terrain.blocked.length + to.tile;
    let leg = this.legs.get(key);
    if (!leg) {
      leg = searchWindow(this.ground, this.portals.chunkOf(from.tile), from, to, WALL)!;
      if (this.legs.size >= MAX_CACHED_LEGS) this.legs.clear();
      this.legs.set(key, leg);
    }
    return leg;
  }
}
