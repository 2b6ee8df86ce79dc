import type { Kernel } from "../kernel.js";
import { Signal } from "../signal.js";
import type { Spot } from "./geometry.js";
import type { Mover } from "./mover.js";
import { Occupancy } from "./occupancy.js";
import { Paths } from "./paths.js";
import { SpatialIndex } from "./spatial-index.js";
import type { Terrain } from "./terrain.js";

/** A map and who stands where on it. */
export class Space<M extends Mover = Mover> {
  terrain!: Terrain;
  occupancy!: Occupancy;
  paths!: Paths;
  npcs!: SpatialIndex<M>;
  players!: SpatialIndex<M>;
  /** Someone has been put on the map, or has begun a step. */
  readonly moved = new Signal<M>();

  constructor(
    readonly kernel: Kernel,
    terrain: Terrain,
  ) {
    this.reshape(terrain);
  }

  /** Starts again on another map, with nobody on it. */
  reshape(terrain: Terrain): void {
    this.terrain = terrain;
    this.occupancy = new Occupancy(terrain);
    this.paths = new Paths({ terrain, cells: this.occupancy.cells });
    this.npcs = new SpatialIndex(terrain, 3);
    this.players = new SpatialIndex(terrain, 5);
  }

  /** Puts someone on a tile, or on the closest one that is not taken. Tell `moved` once they are ready to be met. */
  put(mover: M, tile: number): void {
    const free = this.occupancy.nearestFree(tile, mover.stoppedBy) ?? tile;
    this.setTile(mover, free);
    mover.cameFrom = free;
    mover.steppedAt = mover.readyAt = this.kernel.now;
    mover.present = true;
    this.indexOf(mover).add(mover);
  }

  lift(mover: M): void {
    mover.present = false;
    this.occupancy.cells[mover.tile]! -= mover.footprint;
    this.indexOf(mover).remove(mover);
  }

  /** Begins one step at time `at`, with no check that the tile is free. */
  beginStep(mover: M, tile: number, at: number): void {
    const { x, y } = mover;
    this.occupancy.cells[mover.tile]! -= mover.footprint;
    mover.cameFrom = mover.tile;
    this.setTile(mover, tile);
    mover.steppedAt = at;
    mover.readyAt = at + (mover.x !== x && mover.y !== y ? 1000 * Math.SQRT2 : 1000) / mover.speed;
    this.indexOf(mover).moved(mover, x, y);
  }

  /** NPCs, and then players. */
  near(centre: Spot, radius: number): M[] {
    return [...this.npcs.near(centre, radius), ...this.players.near(centre, radius)];
  }

  /** Those on a tile who stop `walker` from stepping there. */
  blockersOf(walker: M, spot: Spot): M[] {
    const standing = this.near(spot, 0);
    return standing.filter(({ footprint }) => footprint & walker.stoppedBy);
  }

  private setTile(mover: M, tile: number): void {
    mover.previousTile = mover.tile;
    mover.tile = tile;
    mover.facing = undefined;
    mover.x = tile % this.terrain.width;
    mover.y = (tile / this.terrain.width) | 0;
    this.occupancy.cells[tile]! += mover.footprint;
  }

  indexOf(mover: M): SpatialIndex<M> {
    return mover.isPlayer ? this.players : this.npcs;
  }
}
