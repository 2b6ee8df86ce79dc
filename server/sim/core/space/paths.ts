import EasyStar from "easystarjs";
import { directPath, type Ground, isDirect, sidestepPath, whatIsAt } from "./direct-path.js";
import { type Box, boxAround, contains, overlap, type Spot, tilesApart } from "./geometry.js";
import { WALL } from "./occupancy.js";
import { Routes, type Search } from "./routes.js";

const OPEN = 0;
const SHUT = 1;

function makeFinder(diagonals: boolean) {
  const finder = new EasyStar.js();
  finder.setAcceptableTiles([OPEN]);
  finder.enableSync();
  finder.disableCornerCutting();
  if (diagonals) finder.enableDiagonals();
  return finder;
}

const finders = { straight: makeFinder(false), diagonal: makeFinder(true) };

/** Asks easystarjs for a path inside one box of the map. The path is as `directPath` describes. */
export function searchWindow(ground: Ground, box: Box, from: Spot, to: Spot, avoid: number): number[] | undefined {
  const { terrain } = ground;
  const { left, top } = box;
  const grid: number[][] = [];
  for (let y = top; y <= box.bottom; y++) {
    const row: number[] = [];
    for (let x = left; x <= box.right; x++) row.push(whatIsAt(ground, y * terrain.width + x) & avoid ? SHUT : OPEN);
    grid.push(row);
  }
  grid[to.y - top]![to.x - left] = OPEN;

  let path: number[] | undefined;
  const finder = terrain.diagonals ? finders.diagonal : finders.straight;
  finder.setGrid(grid);
  finder.findPath(from.x - left, from.y - top, to.x - left, to.y - top, (found) => {
    path = found?.slice(1).map(({ x, y }) => (y + top) * terrain.width + x + left);
  });
  finder.calculate();
  return path;
}

/** A goal this close is looked for in one window, which has `MARGIN` tiles to spare on each side. */
const NEARBY = 24;
const MARGIN = 8;

/** Finds paths by the cheapest means that will do. A path is a list of tiles that leaves out the first. */
export class Paths {
  private readonly routes: Routes;

  constructor(
    private readonly ground: Ground,
    readonly tally = { searches: 0 },
  ) {
    this.routes = Routes.of(ground.terrain);
  }

  /** How often a way has had to be searched for. */
  get searches(): number {
    return this.tally.searches;
  }

  /** A path that passes nothing of `avoid` on its way, if there is one without a long detour. */
  nearby(from: Spot, to: Spot, avoid: number): number[] | undefined {
    return directPath(this.ground, from, to, avoid) ?? this.roundabout(this.ground.terrain.bounds, from, to, avoid);
  }

  /** A path for a wanderer, or nothing if none is cheap to find. It never leaves `bounds`. */
  inside(bounds: Box, from: Spot, to: Spot, avoid: number): number[] | undefined {
    const { ground } = this;
    const { terrain } = ground;
    const easy = directPath(ground, from, to, avoid) ?? sidestepPath(ground, bounds, from, to, avoid);
    // Walls are worth a search. Creatures are not: they will have moved on by another time.
    if (easy || isDirect(ground, from, to, WALL)) return easy;
    const near = this.roundabout(bounds, from, to, avoid);
    const searchedAll = Math.max(bounds.right - bounds.left, bounds.bottom - bounds.top) <= MARGIN;
    if (near || searchedAll || !terrain.areJoined(from.tile, to.tile)) return near;
    const route = this.route(from, to).next().value || undefined;
    const fits = (tile: number) =>
      !(whatIsAt(ground, tile) & avoid) && contains(bounds, tile % terrain.width, Math.floor(tile / terrain.width));
    return route?.every(fits) ? route : undefined;
  }

  /** A path between any two tiles of one region. It keeps clear of `ratherAvoid` where that costs no steps. */
  *anywhere(from: Spot, to: Spot, ratherAvoid = 0): Search<number[]> {
    return (
      directPath(this.ground, from, to, WALL | ratherAvoid) ??
      (ratherAvoid ? directPath(this.ground, from, to, WALL) : undefined) ??
      (yield* this.route(from, to))
    );
  }

  private route(from: Spot, to: Spot): Search<number[]> {
    this.tally.searches++;
    // A route is between tiles, whatever the size of the bodies there.
    return this.routes.find(this.ground.terrain.spot(from.tile), this.ground.terrain.spot(to.tile));
  }

  private roundabout(bounds: Box, from: Spot, to: Spot, avoid: number): number[] | undefined {
    if (tilesApart(from, to) > NEARBY || !this.ground.terrain.areJoined(from.tile, to.tile)) return undefined;
    this.tally.searches++;
    return searchWindow(this.ground, overlap(boxAround(from, to, MARGIN), bounds), from, to, avoid);
  }
}
