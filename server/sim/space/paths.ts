import { directPath, type Ground } from "./direct-path.js";
import { type Box, boxAround, contains, overlap, type Spot, tilesApart } from "./geometry.js";
import { WALL } from "./occupancy.js";
import { Routes, type Search } from "./routes.js";
import { searchWindow } from "./window-search.js";

/** A goal this close is looked for in one window, which has `MARGIN` tiles to spare on each side. */
const NEARBY = 24;
const MARGIN = 8;

/** Finds paths by the cheapest means that will do. A path is a list of tiles that leaves out the first. */
export class Paths {
  private readonly routes: Routes;

  constructor(private readonly ground: Ground) {
    this.routes = new Routes(ground.terrain);
  }

  /** A path that passes nothing of `avoid` on its way, if there is one without a long detour. */
  nearby(from: Spot, to: Spot, avoid: number, bounds = this.ground.terrain.bounds): number[] | undefined {
    const direct = directPath(this.ground, from, to, avoid);
    if (direct || tilesApart(from, to) > NEARBY || !this.ground.terrain.areJoined(from.tile, to.tile)) return direct;
    return searchWindow(this.ground, overlap(boxAround(from, to, MARGIN), bounds), from, to, avoid);
  }

  /** A path that never leaves `bounds`, if one can be found without delay. */
  inside(bounds: Box, from: Spot, to: Spot, avoid: number): number[] | undefined {
    const { terrain, cells } = this.ground;
    const near = this.nearby(from, to, avoid, bounds);
    const searchedAll = Math.max(bounds.right - bounds.left, bounds.bottom - bounds.top) <= 2 * MARGIN;
    if (near || searchedAll || !terrain.areJoined(from.tile, to.tile)) return near;
    const route = this.routes.find(from, to).next().value || undefined;
    const fits = (tile: number) =>
      !(cells[tile]! & avoid) && contains(bounds, tile % terrain.width, Math.floor(tile / terrain.width));
    return route?.every(fits) ? route : undefined;
  }

  /** A path between any two tiles of one region. It keeps clear of `ratherAvoid` where that costs no steps. */
  *anywhere(from: Spot, to: Spot, ratherAvoid = 0): Search<number[]> {
    return (
      directPath(this.ground, from, to, WALL | ratherAvoid) ??
      this.nearby(from, to, WALL) ??
      (yield* this.routes.find(from, to))
    );
  }
}
