import FlatQueue from "flatqueue";
import { directPath } from "./direct-path.js";
import type { Box, Spot } from "./geometry.js";
import { FIRST_LINK, JumpPoints, START } from "./jump-points.js";
import { WALL } from "./occupancy.js";
import type { Terrain } from "./terrain.js";
import { Visits } from "./visits.js";

/** A search pauses after this much work. It is counted, not timed, and the same cached or not, so replays agree. */
const WORK_PER_SLICE = 10_000;
// In numbers. Beyond either the cache starts afresh, which changes no route, and drops the links that it has forgotten.
const MAX_CACHE_SIZE = 8_000_000;
const MAX_CACHE_SIZE_PER_TILE = 32;
/** Larger records are not kept for the next search. */
const MAX_SPARE_VISITS = 262_144;

// Whole numbers that are very nearly as 1 is to √2.
const STRAIGHT = 12;
const DIAGONAL = 17;
/** The A* estimate is multiplied by this over 32. Overestimating makes the search much shorter. */
const HEURISTIC_WEIGHT = 35;

/** A search that yields whenever it has done enough for one tick. */
export type Search<Result> = Generator<void, Result, void>;

/** The most slices that a caller who is in a hurry may run at one go. */
export const MAX_SLICES_AT_ONCE = 5;

/** Goes on with a search for as long as one tick can spare, and gives its result if it ends. */
export function hurry<Result>(search: Search<Result>): Result | undefined {
  for (let slices = 0; slices < MAX_SLICES_AT_ONCE; slices++) {
    const { done, value } = search.next();
    if (done) return value;
  }
  return undefined;
}

/** The cost of a walk with no walls in its way. */
function clearCost(diagonals: boolean, dx: number, dy: number): number {
  const across = Math.abs(dx);
  const down = Math.abs(dy);
  return (across + down) * STRAIGHT - (diagonals ? Math.min(across, down) * (2 * STRAIGHT - DIAGONAL) : 0);
}

const stepsOf = (diagonals: boolean, dx: number, dy: number) =>
  diagonals ? Math.max(Math.abs(dx), Math.abs(dy)) : Math.abs(dx) + Math.abs(dy);

/** Writes the tiles of a link, a sweep and then a straight line, to end before `end`. Gives where they begin. */
function writeLink(path: number[], end: number, { width, diagonals }: Terrain, from: number, dx: number, dy: number) {
  const start = end - stepsOf(diagonals, dx, dy);
  const stepX = dx < 0 ? -1 : 1;
  const stepY = dy < 0 ? -width : width;
  const turn = start + (diagonals ? Math.min(Math.abs(dx), Math.abs(dy)) : Math.abs(dy));
  const sweep = diagonals ? stepX + stepY : stepY;
  const straight = diagonals && Math.abs(dy) > Math.abs(dx) ? stepY : stepX;
  let tile = from;
  for (let at = start; at < turn; at++) path[at] = tile += sweep;
  for (let at = turn; at < end; at++) path[at] = tile += straight;
  return start;
}

/** Whether the walk that `writeLink` would give is open. */
function isLinkOpen({ rows, diagonals }: Terrain, fromX: number, fromY: number, to: Spot): boolean {
  for (let x = fromX, y = fromY; x !== to.x || y !== to.y; ) {
    const dy = Math.sign(to.y - y);
    const dx = diagonals || dy === 0 ? Math.sign(to.x - x) : 0;
    if (!rows.isOpen(y + dy, x + dx) || !rows.isOpen(y, x + dx) || !rows.isOpen(y + dy, x)) return false;
    x += dx;
    y += dy;
  }
  return true;
}

/** Whether a path leads all the way to a tile on the terrain as it is now. */
export function leadsTo(terrain: Terrain, from: number, path: readonly number[], to: number): boolean {
  const { width } = terrain;
  const isOpen = (tile: number, index: number) => {
    const before = path[index - 1] ?? from;
    return isLinkOpen(terrain, before % width, Math.floor(before / width), terrain.spot(tile));
  };
  return path.at(-1) === to && path.every(isOpen);
}

/** Left by the last search to finish, to save the next from growing its own. */
let spare: { queue: FlatQueue<number>; visits: Visits } | undefined;

/** A* over jump points. All its state is its own, so any number of searches can be under way at once. */
class RouteSearch {
  private readonly state = spare ?? { queue: new FlatQueue<number>(), visits: new Visits() };
  /** Done in this slice. */
  private work = 0;

  constructor(
    private readonly terrain: Terrain,
    private readonly points: JumpPoints,
    private readonly from: Spot,
    private readonly to: Spot,
  ) {
    spare = undefined;
    this.state.visits.improve(START, 0, START);
    this.state.queue.push(START, 0);
  }

  /** Does one slice, and gives the route if that finds it, or an empty one if there is none. Either ends the search. */
  advance(): number[] | undefined {
    const { terrain, points, from, to } = this;
    const { queue, visits } = this.state;
    const { diagonals } = terrain;
    for (this.work = 0; this.work < WORK_PER_SLICE; ) {
      const point = queue.pop();
      if (point === undefined) return [];
      const costSoFar = visits.settle(point);
      if (costSoFar < 0) continue;
      const x = this.xOf(point);
      const y = this.yOf(point);
      const record = point === START ? points.linksFrom(from) : points.linksOf(point);
      if (points.covers(record, to) && isLinkOpen(terrain, x, y, to)) return this.finish(point);
      this.work += points.workOf(record);
      const first = record + FIRST_LINK;
      for (let at = first, end = points.endOf(record); at < end; at++) {
        const next = points.links[at]!;
        const cost = costSoFar + clearCost(diagonals, points.xOf(next) - x, points.yOf(next) - y);
        if (!visits.improve(next, cost, point)) continue;
        if (end === first + 1) this.followCorridor(next, cost);
        else this.enqueue(next, cost);
      }
    }
    return undefined;
  }

  /** Goes on for as long as there is one way, where the queue would have nothing to decide. */
  private followCorridor(start: number, costAtStart: number): void {
    const { terrain, points } = this;
    let point = start;
    let cost = costAtStart;
    while (this.work < WORK_PER_SLICE) {
      const record = points.linksOf(point);
      this.work += points.workOf(record);
      if (points.endOf(record) !== record + FIRST_LINK + 1 || points.covers(record, this.to)) break;
      const next = points.links[record + FIRST_LINK]!;
      cost += clearCost(terrain.diagonals, points.xOf(next) - points.xOf(point), points.yOf(next) - points.yOf(point));
      if (!this.state.visits.improve(next, cost, point)) return;
      point = next;
    }
    this.enqueue(point, cost);
  }

  private enqueue(point: number, cost: number): void {
    const { terrain, points, to } = this;
    const estimate = clearCost(terrain.diagonals, to.x - points.xOf(point), to.y - points.yOf(point));
    this.state.queue.push(point, cost + ((estimate * HEURISTIC_WEIGHT) >> 5));
  }

  private finish(last: number): number[] {
    const { terrain, to } = this;
    const { queue, visits } = this.state;
    let steps = 0;
    for (let point = last, { x, y } = to; ; point = visits.previousOf(point)) {
      steps += stepsOf(terrain.diagonals, x - this.xOf(point), y - this.yOf(point));
      if (point === START) break;
      x = this.xOf(point);
      y = this.yOf(point);
    }
    const path = new Array<number>(steps);
    for (let point = last, { x, y } = to; steps > 0; point = visits.previousOf(point)) {
      const fromX = this.xOf(point);
      const fromY = this.yOf(point);
      steps = writeLink(path, steps, terrain, fromY * terrain.width + fromX, x - fromX, y - fromY);
      x = fromX;
      y = fromY;
    }
    if (visits.size <= MAX_SPARE_VISITS) {
      visits.clear();
      queue.clear();
      spare = this.state;
    }
    return path;
  }

  private xOf(point: number): number {
    return point === START ? this.from.x : this.points.xOf(point);
  }

  private yOf(point: number): number {
    return point === START ? this.from.y : this.points.yOf(point);
  }
}

/** Held weakly both ways, since the content keeps a terrain long after the last zone on it has closed. */
const shared = new WeakMap<Terrain, WeakRef<Routes>>();

/**
 * Routes round walls, which take no account of creatures.
 * A route, and the number of slices that it takes, depend only on the terrain and the two tiles.
 */
export class Routes {
  private points?: JumpPoints;
  private changes = 0;

  constructor(
    private readonly terrain: Terrain,
    private readonly maxCacheSize = Math.min(MAX_CACHE_SIZE, MAX_CACHE_SIZE_PER_TILE * terrain.blocked.length),
  ) {}

  /** The one that everything on a terrain shares, for as long as anything holds it. It follows changes to the terrain. */
  static of(terrain: Terrain): Routes {
    const known = shared.get(terrain)?.deref();
    if (known) return known;
    if (!shared.has(terrain)) terrain.changed.on((box) => shared.get(terrain)!.deref()?.forget(box));
    const routes = new Routes(terrain);
    shared.set(terrain, new WeakRef(routes));
    return routes;
  }

  /** The two spots must be in one region. If the terrain changes during the search, the route may be blocked or empty. */
  *find(from: Spot, to: Spot): Search<number[]> {
    if (!this.points || this.points.size > this.maxCacheSize) this.points = new JumpPoints(this.terrain);
    const search = new RouteSearch(this.terrain, this.points, from, to);
    const { changes } = this;
    for (;;) {
      const route = search.advance();
      if (route?.length === 0 && from.tile !== to.tile && changes === this.changes)
        throw new Error("no route joins the two tiles");
      if (route) return route;
      yield;
    }
  }

  private forget(box: Box): void {
    this.changes++;
    this.points?.forget(box);
  }
}

/** A path between two tiles of one region. It is the same in every process, whoever stands where. */
export function* fixedRoute(terrain: Terrain, from: Spot, to: Spot): Search<number[]> {
  const direct = directPath({ terrain, cells: terrain.blocked }, from, to, WALL);
  return direct ?? (yield* Routes.of(terrain).find(from, to));
}
