import type { Point } from "../events.js";
import type { Kernel } from "../kernel.js";
import type { Due } from "../scheduler.js";
import { Signal } from "../signal.js";
import type { Area } from "./area.js";
import { type Box, grow } from "./geometry.js";
import { type Mover, Walk, type WalkOwner } from "./mover.js";
import { CLAIMED, WALL } from "./occupancy.js";
import type { Space } from "./space.js";
import { WakeUps } from "./wake-ups.js";

/** Whoever can see part of a reserved walk is shown all of it, so a wider walk is not reserved. */
export const MAX_RESERVED_SPAN = 24;

export interface SavedWalk {
  path: readonly number[];
  taken: number;
  nextStepAt: number;
  claims: boolean;
  due?: Due;
}

/** Takes movers along their paths, a step at a time. */
export class Walks<M extends Mover = Mover> {
  /** What clients were told of someone's walk no longer holds. */
  readonly changed = new Signal<M>();
  /** A quiet reserved walk will start soon. Clients can be told of it in the next batch. */
  readonly planned = new Signal<M>();
  /** A player is about to step onto a tile. A listener may end the walk, and then there is no step. */
  readonly aboutToStep = new Signal<{ mover: M; tile: number }>();
  /** Someone was moved out of another's way. */
  readonly shoved = new Signal<M>();
  readonly wakeUps: WakeUps<M>;
  /** The walks of players that have steps left. */
  readonly ofPlayers = new Set<Walk>();
  /** The greatest distance between two tiles of any reserved walk so far. */
  widestReservedWalk = 0;
  /** The most steps of any walk so far. */
  private longestWalk = 0;
  /** For each tile, how many of those steps go there. */
  private playersBound = new Uint16Array(0);
  private readonly kernel: Kernel;

  constructor(
    readonly space: Space<M>,
    places: () => Iterable<Area>,
  ) {
    this.kernel = space.kernel;
    this.wakeUps = new WakeUps(this, places);
    this.changed.on((mover) => this.wakeUps.forChange(mover));
  }

  private get cells(): Uint16Array {
    return this.space.occupancy.cells;
  }

  /** Replaces any walk. The new one begins at `at`, or when the step in progress ends if that is later. */
  start(mover: M, path: readonly number[], owner: WalkOwner, at = this.kernel.now): void {
    // A step by someone who has left the map would put the count of who stands where out for good.
    if (!mover.present) return;
    const walk = this.begin(mover, path, owner, at);
    if (mover.isPlayer) this.addPlayersWalk(walk);
    else this.kernel.scheduler.wakeHostFor(walk);
    this.changed.emit(mover);
  }

  /**
   * Starts a walk over free tiles that are at most `span` apart, and claims them.
   * A `quiet` one wakes the host only if someone gets in its way.
   */
  reserveWalk(mover: M, path: readonly number[], owner: WalkOwner, at: number, span: number, quiet: boolean): void {
    if (!mover.present) return;
    const walk = this.begin(mover, path, owner, at);
    walk.claims = true;
    walk.quiet = quiet;
    for (const tile of path) this.cells[tile]! |= CLAIMED;
    this.widestReservedWalk = Math.max(this.widestReservedWalk, Math.ceil(span));
    this.kernel.scheduler.wakeHostFor(walk, quiet ? owner.wakePeriod : undefined);
    (quiet ? this.planned : this.changed).emit(mover);
  }

  /** A mover's walk for a snapshot, if it is this owner's. */
  save({ walk }: M, owner: WalkOwner): SavedWalk | undefined {
    if (walk?.owner !== owner) return undefined;
    const { path, taken, nextStepAt, claims } = walk;
    return { path, taken, nextStepAt, claims, due: this.kernel.scheduler.dueOf(walk) };
  }

  resume(mover: M, owner: WalkOwner, saved: SavedWalk | undefined): void {
    if (!saved) return;
    const { path, taken, nextStepAt, claims, due } = saved;
    mover.walk = Object.assign(new Walk(this, mover, path, owner, nextStepAt), { taken, claims });
    this.kernel.scheduler.resume(mover.walk, due);
    this.longestWalk = Math.max(this.longestWalk, path.length);
    if (mover.isPlayer) this.addPlayersWalk(mover.walk);
    if (!claims) return;
    for (const tile of path.slice(taken)) this.cells[tile]! |= CLAIMED;
    this.widestReservedWalk = Math.max(this.widestReservedWalk, Math.min(path.length * 2, MAX_RESERVED_SPAN));
  }

  /** Ends a walk after the step in progress. Its owner is not told. */
  stop(mover: M): void {
    const { walk } = mover;
    if (!walk) return;
    const { path, taken } = walk;
    walk.cancel();
    mover.walk = undefined;
    if (taken === path.length) return;
    if (walk.claims) for (const tile of path.slice(taken)) this.cells[tile]! &= ~CLAIMED;
    if (this.ofPlayers.delete(walk)) for (const tile of path.slice(taken)) this.playersBound[tile]!--;
    if (taken > 0) this.kernel.events.emit("stopped", mover, { x: mover.x, y: mover.y });
    this.changed.emit(mover);
  }

  /** Ends a walk after the step in progress, and tells its owner, who may look for another way. */
  interrupt(mover: M): void {
    const owner = mover.walk?.owner;
    this.stop(mover);
    owner?.walkEnded(false);
  }

  /** Interrupts every walk that new walls in a box have cut. */
  interruptAt(box: Box): void {
    for (const mover of this.space.within(grow(box, this.longestWalk + 1)))
      if (mover.walk && this.isCut(mover, grow(box, mover.size, 1))) this.interrupt(mover);
  }

  /** Makes someone who is between steps take one now, whatever they meant to do. */
  shove(mover: M, tile: number): void {
    if (!mover.present) return;
    const owner = mover.walk?.owner;
    this.stop(mover);
    this.recordWalk(mover, [tile]);
    this.space.beginStep(mover, tile, this.kernel.now);
    this.changed.emit(mover);
    owner?.walkEnded(false);
    // Others react once the shover has stepped too. Until then two movers may share a tile.
    this.kernel.scheduler.after(0, () => {
      if (!mover.present) return;
      this.shoved.emit(mover);
      this.announceArrival(mover);
    });
  }

  /** Announces a mover's new tile, which other walks may run into. */
  announceArrival(mover: M): void {
    this.wakeUps.forBody(mover);
    this.space.moved.emit(mover);
  }

  crossesPlayersPath(path: readonly number[]): boolean {
    if (this.ofPlayers.size > 0) for (const tile of path) if (this.playersBound[tile]! > 0) return true;
    return false;
  }

  /** The tiles that a client needs to draw a mover from now on, and when the first of them is left. */
  ahead({ walk, tile, cameFrom, steppedAt, readyAt }: M): { tiles: number[]; start: number } {
    const isStepping = this.kernel.now < readyAt;
    const tiles = isStepping ? [cameFrom, tile] : [tile];
    if (walk) for (let index = walk.taken; index < walk.path.length; index++) tiles.push(walk.path[index]!);
    return { tiles, start: walk && !isStepping ? walk.nextStepAt : steppedAt };
  }

  step(walk: Walk): void {
    const mover = walk.mover as M;
    const { path, owner } = walk;
    if (walk.taken === path.length) {
      mover.walk = undefined;
      owner.walkEnded(true);
      return;
    }
    const tile = path[walk.taken]!;
    if (mover.isPlayer) {
      this.aboutToStep.emit({ mover, tile });
      if (mover.walk !== walk) return;
    }
    const { occupancy } = this.space.of(mover);
    if (occupancy.has(tile, WALL | mover.stoppedBy) && (occupancy.has(tile, WALL) || !owner.makeWay?.(tile))) {
      this.stop(mover);
      owner.walkEnded(false);
      return;
    }
    if (walk.taken++ === 0) this.recordWalk(mover, path);
    if (walk.claims) this.cells[tile]! &= ~CLAIMED;
    else if (mover.isPlayer) {
      this.playersBound[tile]!--;
      if (walk.taken === path.length) this.ofPlayers.delete(walk);
    }
    this.space.beginStep(mover, tile, walk.nextStepAt);
    walk.nextStepAt = mover.readyAt;
    this.kernel.scheduler.scheduleQuietly(walk, mover.readyAt);
    this.wakeUps.forNextStep(walk);
    // Where it would be in another's way has been foreseen.
    if (walk.claims || this.wakeUps.isForeseen(mover)) this.space.moved.emit(mover);
    else this.announceArrival(mover);
  }

  private addPlayersWalk(walk: Walk): void {
    const { path, taken } = walk;
    if (taken === path.length) return;
    if (this.playersBound.length !== this.cells.length) this.playersBound = new Uint16Array(this.cells.length);
    this.ofPlayers.add(walk);
    for (const tile of path.slice(taken)) this.playersBound[tile]!++;
  }

  /** Whether a step that is still to be taken in a box is one that the map does not allow. */
  private isCut(mover: M, { left, top, right, bottom }: Box): boolean {
    const { path, taken } = mover.walk!;
    const { terrain } = this.space.of(mover);
    for (let index = taken; index < path.length; ) {
      const { x, y } = terrain.spot(path[index]!);
      const away = Math.max(left - x, x - right, top - y, y - bottom);
      const from = away > 0 ? undefined : terrain.spot(index === taken ? mover.tile : path[index - 1]!);
      if (from && !terrain.canStep(from, x - from.x, y - from.y)) return true;
      // A step covers one tile, so that many can be skipped.
      index += Math.max(1, away);
    }
    return false;
  }

  private begin(mover: M, path: readonly number[], owner: WalkOwner, at: number): Walk {
    this.stop(mover);
    const walk = new Walk(this, mover, path, owner, Math.max(at, mover.readyAt));
    mover.walk = walk;
    this.longestWalk = Math.max(this.longestWalk, path.length);
    this.kernel.scheduler.scheduleQuietly(walk, walk.nextStepAt);
    return walk;
  }

  private recordWalk(mover: M, path: readonly number[]): void {
    if (!this.kernel.events.isHeard("walked")) return;
    const { width } = this.space.terrain;
    const pointOf = (tile: number): Point => [tile % width, Math.floor(tile / width)];
    this.kernel.events.emit("walked", mover, { from: pointOf(mover.tile), path: path.map(pointOf) });
  }
}
