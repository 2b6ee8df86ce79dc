import FlatQueue from "flatqueue";
import { CHUNK, Chunk, clearCost, STRAIGHT } from "./chunk.js";
import { directPath, SIDES } from "./direct-path.js";
import { type Box, type Spot, tilesApart } from "./geometry.js";
import { WALL } from "./occupancy.js";
import type { Terrain } from "./terrain.js";
import { Visits } from "./visits.js";

/** An opening wider than this has a portal at each end instead of one in the middle. */
const NARROW = 5;

/** Pairs of numbers: a portal in a neighbouring chunk, and the cost of the walk that ends by stepping onto it. */
export type Links = readonly number[];

/** Portals are numbered in pairs, one on each side of a border. */
export const facing = (portal: number) => portal ^ 1;

/**
 * The map as square chunks, joined by portal tiles where their borders are open. Worked out as routes need it,
 * so a portal's number depends on what was asked before, and must never decide between two routes.
 */
export class Portals {
  /** By portal. */
  readonly spots: Spot[] = [];
  private readonly links: (Links | undefined)[] = [];
  /** By portal, and then in the order of its links. */
  private readonly legs: (number[][] | undefined)[] = [];
  /** By the tile at the top left. */
  private readonly chunks = new Map<number, { chunk: Chunk; portals: number[] }>();
  /** The portals to the west or north of each border. */
  private readonly borders = new Map<number, number[]>();
  /** The numbers of pairs that a change has done away with. */
  private readonly spare: number[] = [];

  constructor(private readonly terrain: Terrain) {}

  get chunkCount(): number {
    return this.chunks.size;
  }

  /** Forgets what depends on the tiles of a box. No search that is under way may go on afterwards. */
  forget(box: Box): void {
    for (let top = box.top - (box.top % CHUNK); top <= box.bottom; top += CHUNK) {
      for (let left = box.left - (box.left % CHUNK); left <= box.right; left += CHUNK) {
        // A neighbour's links lead to the portals of their border.
        for (const [dx, dy] of [[0, 0] as const, ...SIDES]) this.forgetChunk(left + dx * CHUNK, top + dy * CHUNK);
        this.forgetBorder(left, top - 1, 0);
        this.forgetBorder(left - 1, top, 1);
        this.forgetBorder(left, top + CHUNK - 1, 0);
        this.forgetBorder(left + CHUNK - 1, top, 1);
      }
    }
  }

  chunkOf(spot: Spot): Chunk {
    return this.around(spot).chunk;
  }

  linksFromPortal(portal: number): Links {
    return this.links[portal] ?? this.link(portal);
  }

  /** The ways out of a spot's chunk, other than by the portal `except`. */
  linksFrom(spot: Spot, except = -1): Links {
    const { chunk, portals } = this.around(spot);
    const links: number[] = [];
    chunk.flood(spot);
    for (const portal of portals) {
      const cost = chunk.costTo(this.spots[portal]!);
      if (cost >= 0 && portal !== except) links.push(facing(portal), cost + STRAIGHT);
    }
    return links;
  }

  /** The tiles of the link from one portal to another. */
  legBetween(from: number, to: number): readonly number[] {
    const links = this.linksFromPortal(from);
    let index = 0;
    while (links[index * 2] !== to) index++;
    this.legs[from] ??= new Array(links.length >> 1);
    this.legs[from][index] ??= this.legOut(this.spots[from]!, to);
    return this.legs[from][index]!;
  }

  /** The tiles of the link from any spot to a portal. */
  legOut(from: Spot, to: number): number[] {
    const leg = this.legInside(from, this.spots[facing(to)]!);
    leg.push(this.spots[to]!.tile);
    return leg;
  }

  /** A shortest walk between two spots that are joined inside one chunk. */
  legInside(from: Spot, to: Spot): number[] {
    const { terrain } = this;
    return directPath({ terrain, cells: terrain.blocked }, from, to, WALL) ?? this.chunkOf(from).walk(from, to);
  }

  private forgetChunk(left: number, top: number): void {
    if (left < 0 || left >= this.terrain.width) return;
    const key = top * this.terrain.width + left;
    for (const portal of this.chunks.get(key)?.portals ?? []) this.links[portal] = this.legs[portal] = undefined;
    this.chunks.delete(key);
  }

  private forgetBorder(left: number, top: number, dx: number): void {
    if (left < 0 || left >= this.terrain.width) return;
    const key = (top * this.terrain.width + left) * 2 + dx;
    this.spare.push(...(this.borders.get(key) ?? []));
    this.borders.delete(key);
  }

  private link(portal: number): Links {
    // The copy has no spare room, which would be most of the memory of a large map.
    const links = this.linksFrom(this.spots[portal]!, portal).slice();
    this.links[portal] = links;
    return links;
  }

  private around({ x, y }: Spot) {
    const left = x - (x % CHUNK);
    const top = y - (y % CHUNK);
    return this.chunks.get(top * this.terrain.width + left) ?? this.scanChunk(left, top);
  }

  private scanChunk(left: number, top: number) {
    const portals: number[] = [];
    for (const portal of this.border(left, top - 1, 0, 1)) portals.push(facing(portal));
    for (const portal of this.border(left - 1, top, 1, 0)) portals.push(facing(portal));
    portals.push(...this.border(left, top + CHUNK - 1, 0, 1), ...this.border(left + CHUNK - 1, top, 1, 0));
    const surveyed = { chunk: new Chunk(this.terrain, left, top), portals };
    this.chunks.set(top * this.terrain.width + left, surveyed);
    return surveyed;
  }

  /** The portals of the border that begins at `left`, `top` and is crossed by a step of `dx`, `dy`. */
  private border(left: number, top: number, dx: number, dy: number): number[] {
    const { terrain, spots } = this;
    if (left < 0 || top < 0 || left >= terrain.width || top >= terrain.height) return [];
    const key = (top * terrain.width + left) * 2 + dx;
    let portals = this.borders.get(key);
    if (portals) return portals;
    portals = [];
    for (const offset of openings(terrain, left, top, dx, dy)) {
      const x = left + offset * dy;
      const y = top + offset * dx;
      const portal = this.spare.pop() ?? spots.length;
      portals.push(portal);
      spots[portal] = terrain.spotAt(x, y);
      spots[facing(portal)] = terrain.spotAt(x + dx, y + dy);
      for (const side of [portal, facing(portal)]) this.links[side] = this.legs[side] = undefined;
    }
    this.borders.set(key, portals);
    return portals;
  }
}

/** How far along a border each of its portals is. */
function openings(terrain: Terrain, left: number, top: number, dx: number, dy: number): number[] {
  const offsets: number[] = [];
  for (let offset = 0, run = 0; offset <= CHUNK; offset++) {
    const x = left + offset * dy;
    const y = top + offset * dx;
    if (offset < CHUNK && terrain.isOpen(x, y) && terrain.isOpen(x + dx, y + dy)) run++;
    else {
      if (run > NARROW) offsets.push(offset - run, offset - 1);
      else if (run > 0) offsets.push(offset - ((run + 1) >> 1));
      run = 0;
    }
  }
  return offsets;
}

/** The A* estimate is multiplied by this over 16. Overestimating makes the search much shorter. */
const HEURISTIC_WEIGHT = 18;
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
      this.queue.push(
        portal,
        cost + ((clearCost(this.terrain, this.portals.spots[portal]!, this.to) * HEURISTIC_WEIGHT) >> 4),
      );
    }
  }

  private reachGoal(lastPortal: number, cost: number): void {
    if (this.bestCost >= 0 && this.bestCost <= cost) return;
    this.lastPortal = lastPortal;
    this.bestCost = cost;
    this.queue.push(END, cost);
  }
}
