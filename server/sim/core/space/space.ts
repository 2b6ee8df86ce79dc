import type { Kernel } from "../kernel.js";
import { Signal } from "../signal.js";
import { type Box, boxOf, grow, overlap, type Spot, tilesApart } from "./geometry.js";
import { Mover } from "./mover.js";
import { BodyOccupancy, Occupancy, WALL } from "./occupancy.js";
import { Paths } from "./paths.js";
import { isPlain, type Shape } from "./shape.js";
import { SpatialIndex } from "./spatial-index.js";
import type { Terrain, TileKind } from "./terrain.js";

/** A map as one body finds it. Its tiles are those of the body's top left corner. */
export interface Footing {
  readonly terrain: Terrain;
  readonly occupancy: Occupancy;
  readonly paths: Paths;
}

/** A map and who stands where on it. */
export class Space<M extends Mover = Mover> implements Footing {
  /** As the content has it. It is `terrain` too, until a tile is changed. */
  map!: Terrain;
  terrain!: Terrain;
  occupancy!: Occupancy;
  paths!: Paths;
  npcs!: SpatialIndex<M>;
  players!: SpatialIndex<M>;
  /** It goes up whenever a path that was found earlier may no longer do. */
  revision = 0;
  /** Someone has been put on the map, or has begun a step. */
  readonly moved = new Signal<M>();
  /** Something other than a client's view is about to read where the NPCs in this box are. */
  readonly looked = new Signal<Box>();
  /** Tiles in this box have been blocked or opened. Nobody is in a new wall, or on the way through one. */
  readonly tilesChanged = new Signal<{ box: Box; hasOpened: boolean }>();
  private footings = new WeakMap<Shape, Footing>();

  constructor(
    readonly kernel: Kernel,
    terrain: Terrain,
  ) {
    this.reshape(terrain);
  }

  /** Starts again on another map, with nobody on it. */
  reshape(terrain: Terrain): void {
    this.map = terrain;
    this.use(terrain, new Occupancy(terrain));
    this.npcs = new SpatialIndex(terrain, 3);
    this.players = new SpatialIndex(terrain, 5);
  }

  /** Changes the tiles of a box that is on the map, and nothing else. `Walls` sees to whoever is there. */
  setTiles(box: Box, kindOf: (tile: number) => TileKind): void {
    const { cells } = this.occupancy;
    if (this.terrain === this.map) {
      const own = this.map.copy();
      this.use(own, new Occupancy(own, cells));
    }
    this.terrain.set(box, (tile) => {
      const kind = kindOf(tile);
      cells[tile] = kind === "open" ? cells[tile]! & ~WALL : cells[tile]! | WALL;
      return kind;
    });
    this.revision++;
  }

  /** What to ask about where a body may go. It is no use after a change to the map. */
  of(body: Shape): Footing {
    if (isPlain(body)) return this;
    if (!this.footings.has(body)) {
      const [terrain, { cells }] = [this.terrain.for(body), this.occupancy];
      const occupancy = new BodyOccupancy(this.terrain, cells, body);
      const paths = new Paths({ terrain, cells, under: occupancy.under }, this.paths.tally);
      this.footings.set(body, { terrain, occupancy, paths });
    }
    return this.footings.get(body)!;
  }

  /** Only while it is off the map. */
  setShape(mover: M, { size, moves }: Shape): void {
    Object.assign(mover, { size, moves });
    this.footings.delete(mover);
    this.revision++;
  }

  /** The closest tile by foot where a body fits, and meets nothing of `avoid`. */
  roomFor(body: Shape, near: Spot, avoid: number): number | undefined {
    const { tile } = this.terrain.passableBy(body).openNear(near);
    return this.of(body).occupancy.nearestFree(tile, WALL | avoid);
  }

  /**
   * Where a mover should make for to come within `reach` of a target, or nothing if it has no way. That is the target's
   * own tile, unless one of them is big or the target is where the mover cannot be.
   */
  goalFor(mover: M, target: Spot, reach: number): Spot | undefined {
    const { terrain, occupancy } = this.of(mover);
    const { size } = mover;
    const isEitherBig = size > 1 || (target.size ?? 1) > 1;
    if ((!isEitherBig || reach === 0) && terrain.areJoined(mover.tile, target.tile)) return terrain.spot(target.tile);
    if (!isEitherBig && !(target instanceof Mover && target.moves !== "walk")) return undefined;
    for (let ring = Math.min(reach, 1); ring <= reach; ring++) {
      const { left, top, right, bottom } = overlap(grow(boxOf(target), ring + size - 1, ring), terrain.bounds);
      let best: { tile: number; cost: number } | undefined;
      for (let y = top; y <= bottom; y++) {
        for (let x = left; x <= right; x++) {
          const there = { x, y, tile: y * terrain.width + x, size };
          if (tilesApart(there, target) !== ring || !terrain.areJoined(mover.tile, there.tile)) continue;
          const isTaken = there.tile !== mover.tile && occupancy.has(there.tile, mover.stoppedBy);
          const cost = (x - mover.x) ** 2 + (y - mover.y) ** 2 + (isTaken ? terrain.blocked.length ** 2 : 0);
          if ((!best || cost < best.cost) && terrain.isInReach(there, target, reach)) best = { tile: there.tile, cost };
        }
      }
      if (best) return terrain.spot(best.tile);
    }
    return undefined;
  }

  /** Whether walls leave a mover a way to a target. */
  hasWay(mover: M, target: Spot, reach = 1): boolean {
    return this.goalFor(mover, target, reach) !== undefined;
  }

  /** Puts someone on a tile, or on the closest one that is not taken. Tell `moved` once they are ready to be met. */
  put(mover: M, tile: number): void {
    // A snapshot's creatures come back before its changes to the map do.
    const isExact = mover.hosting !== undefined || this.kernel.restoring?.isMapSame;
    const near = this.terrain.spot(tile);
    const free = isExact ? tile : (this.roomFor(mover, near, mover.stoppedBy) ?? this.lastResort(mover, near));
    this.setTile(mover, free);
    mover.cameFrom = free;
    mover.steppedAt = mover.readyAt = this.kernel.now;
    mover.present = true;
    this.indexOf(mover).add(mover);
  }

  lift(mover: M): void {
    mover.present = false;
    this.occupancy.add(mover, -mover.footprint);
    this.indexOf(mover).remove(mover);
  }

  /** Begins one step at time `at`, with no check that the tile is free. */
  beginStep(mover: M, tile: number, at: number): void {
    const { x, y } = mover;
    this.occupancy.add(mover, -mover.footprint);
    mover.cameFrom = mover.tile;
    this.setTile(mover, tile);
    mover.steppedAt = at;
    mover.readyAt = at + (mover.x !== x && mover.y !== y ? 1000 * Math.SQRT2 : 1000) / mover.speed;
    this.indexOf(mover).moved(mover, x, y);
  }

  /** Call before reading where NPCs are, for a game or a script. */
  lookAround(centre: Spot, radius = 0): void {
    this.looked.emit(grow(boxOf(centre), Math.ceil(radius)));
  }

  lookAtAll(): void {
    this.looked.emit(this.terrain.bounds);
  }

  /** NPCs, and then players. */
  near(centre: Spot, radius: number): M[] {
    return [...this.npcs.near(centre, radius), ...this.players.near(centre, radius)];
  }

  /** Everyone who has a tile in a box. */
  within(box: Box): M[] {
    return [...this.npcs.within(box), ...this.players.within(box)];
  }

  /** Those who stop `walker` from stepping to a tile. */
  blockersOf(walker: M, { x, y, tile }: Spot): M[] {
    const standing = this.near({ x, y, tile, size: walker.size }, 0);
    return standing.filter((other) => other !== walker && other.footprint & walker.stoppedBy);
  }

  private use(terrain: Terrain, occupancy: Occupancy): void {
    this.terrain = terrain;
    this.occupancy = occupancy;
    this.paths = new Paths({ terrain, cells: occupancy.cells }, this.paths?.tally);
    this.footings = new WeakMap();
  }

  /** For someone who must be put where there is no room. A big body that fits nowhere on the map becomes one tile. */
  private lastResort(mover: M, near: Spot): number {
    if (!this.of(mover).terrain.blocked.includes(0)) this.setShape(mover, { size: 1, moves: mover.moves });
    return this.of(mover).terrain.openNear(near).tile;
  }

  private setTile(mover: M, tile: number): void {
    mover.previousTile = mover.tile;
    mover.tile = tile;
    mover.facing = undefined;
    mover.x = tile % this.terrain.width;
    mover.y = (tile / this.terrain.width) | 0;
    this.occupancy.add(mover, mover.footprint);
  }

  indexOf(mover: M): SpatialIndex<M> {
    return mover.isPlayer ? this.players : this.npcs;
  }
}
