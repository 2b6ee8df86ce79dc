import FlatQueue from "flatqueue";
import { CHUNK, clearCost, STRAIGHT } from "./chunk.js";
import { type Spot, tilesApart } from "./geometry.js";
import { facing, type Links, type Portals } from "./portals.js";
import type { Terrain } from "./terrain.js";
import { Visits } from "./visits.js";

/** What is left is estimated at this many sixteenths of a clear walk. Too high a guess spares much of the search. */
const HASTE = 18;
/** A larger table would be slow for a short search to clear. */
const MAX_SPARE_VISITS = 16_384;

/** In place of a portal: one end of the route. */
export const END = -1;

/** A place on a route: its start, the portal by which it enters a chunk, or its goal. */
export interface Waypoint {
  readonly portal: number;
  readonly spot: Spot;
  /** From the start. */
  readonly cost: number;
}

/** Left by the last search to finish, to save the next from growing its own. */
let spareVisits: Visits | undefined;

/** A* over portals. All its state is its own, so any number of searches can be under way at once. */
export class PortalSearch {
  private readonly queue = new FlatQueue<number>();
  private readonly visits = spareVisits ?? new Visits();
  /** The cost to the goal from each portal of its chunk. */
  private readonly lastLegs = new Map<number, number>();
  private lastPortal = END;
  private bestCost = -1;

  constructor(
    private readonly terrain: Terrain,
    private readonly portals: Portals,
    private readonly from: Spot,
    private readonly to: Spot,
  ) {
    spareVisits = undefined;
    const exits = portals.linksFrom(to);
    for (let at = 0; at < exits.length; at += 2) this.lastLegs.set(facing(exits[at]!), exits[at + 1]! - STRAIGHT);
    const chunk = portals.chunkOf(to);
    if (chunk.holds(from)) {
      chunk.flood(from);
      if (chunk.costTo(to) >= 0) this.reachGoal(END, chunk.costTo(to));
    }
    this.follow(portals.linksFrom(from), END, 0);
  }

  /** Searches from at most `limit` more portals, and says whether the route has been found. */
  advance(limit: number): boolean {
    const { portals, queue, visits } = this;
    for (let work = 0; work < limit; ) {
      const portal = queue.pop();
      if (portal === undefined) throw new Error("no route joins the two tiles");
      if (portal === END) return true;
      const cost = visits.settle(portal);
      if (cost < 0) continue;
      this.follow(portals.linksFromPortal(portal), portal, cost);
      const lastLeg = tilesApart(portals.spots[portal]!, this.to) < CHUNK ? this.lastLegs.get(portal) : undefined;
      if (lastLeg !== undefined) this.reachGoal(portal, cost + lastLeg);
      work++;
    }
    return false;
  }

  /** The route that `advance` found. This ends the search. */
  finish(): Waypoint[] {
    const { visits } = this;
    const route = [{ portal: END, spot: this.to, cost: this.bestCost }];
    for (let portal = this.lastPortal; portal !== END; portal = visits.previousOf(portal)) {
      route.push({ portal, spot: this.portals.spots[portal]!, cost: visits.costOf(portal) });
    }
    route.push({ portal: END, spot: this.from, cost: 0 });
    if (visits.size <= MAX_SPARE_VISITS) {
      visits.clear();
      spareVisits = visits;
    }
    return route.reverse();
  }

  private follow(links: Links, previous: number, costSoFar: number): void {
    for (let at = 0; at < links.length; at += 2) {
      const portal = links[at]!;
      const cost = costSoFar + links[at + 1]!;
      if (!this.visits.improve(portal, cost, previous)) continue;
      this.queue.push(portal, cost + ((clearCost(this.terrain, this.portals.spots[portal]!, this.to) * HASTE) >> 4));
    }
  }

  private reachGoal(lastPortal: number, cost: number): void {
    if (this.bestCost >= 0 && this.bestCost <= cost) return;
    this.lastPortal = lastPortal;
    this.bestCost = cost;
    this.queue.push(END, cost);
  }
}
