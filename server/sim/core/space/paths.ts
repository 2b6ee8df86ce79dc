import { directPath, type Ground, sidestepPath } from "./direct-path.js";
import { type Box, boxAround, contains, overlap, type Spot, tilesApart } from "./geometry.js";
import { WALL } from "./occupancy.js";
import { Routes, type Search } from "./routes.js";
import { searchWindow } from "./window-search.js";

/** A goal this close is looked for in one window, which has `MARGIN` tiles to spare on each side. */
const NEARBY = 24;
const MARGIN = 8;

/** Finds paths by the cheapest means that will do. A path is a list of tiles that leaves out the first. */
export class Paths {
  /** How often a way has had to be searched for. */
  searches = 0;
  private readonly routes: Routes;

  constructor(private readonly ground: Ground) {
    this.routes = Routes.of(ground.terrain);
  }

  /** A path that passes nothing of `avoid` on its way, if there is one without a long detour. */
  nearby(from: Spot, to: Spot, avoid: number): number[] | undefined {
    return directPath(this.ground, from, to, avoid) ?? this.roundabout(this.ground.terrain.bounds, from, to, avoid);
  }

  /** A path for a walker who would as soon go elsewhere. It never leaves `bounds`, and is found without delay. */
  inside(bounds: Box, from: Spot, to: Spot, avoid: number): number[] | undefined {
    const { ground } = this;
    const { terrain, cells } = ground;
    const easy = directPath(ground, from, to, avoid) ?? sidestepPath(ground, bounds, from, to, avoid);
    // Walls are worth a search. Creatures are not: they will have moved on by another time.
    if (easy || directPath(ground, from, to, WALL)) return easy;
    const near = this.roundabout(bounds, from, to, avoid);
    const searchedAll = Math.max(bounds.right - bounds.left, bounds.bottom - bounds.top) <= MARGIN;
    if (near || searchedAll || !terrain.areJoined(from.tile, to.tile)) return near;
    const route = this.route(from, to).next().value || undefined;
    const fits = (tile: number) =>
      !(cells[tile]! & avoid) && contains(bounds, tile % terrain.width, Math.floor(tile / terrain.width));
    return route?.every(fits) ? route : undefined;
  }

  /** A path between any two tiles of one region. It keeps clear of `ratherAvoid` where that costs no steps. */
  *anywhere(from: Spot, to: Spot, ratherAvoid = 0): Search<number[]> {
    return (
      directPath(this.ground, from, to, WALL | ratherAvoid) ??
      this.nearby(from, to, WALL) ??
      (yield* this.route(from, to))
    );
  }

  private route(from: Spot, to: Spot): Search<number[]> {
    this.searches++;
    return this.routes.find(from, to);
  }

  private roundabout(bounds: Box, from: Spot, to: Spot, avoid: number): number[] | undefined {
    if (tilesApart(from, to) > NEARBY || !this.ground.terrain.areJoined(from.tile, to.tile)) return undefined;
    this.searches++;
    return searchWindow(this.ground, overlap(boxAround(from, to, MARGIN), bounds), from, to, avoid);
  }
}
