import type { Saved } from "../saving.js";
import { TICK_MS, Timer } from "../scheduler.js";
import type { Spot } from "./geometry.js";
import type { Mover, WalkOwner } from "./mover.js";
import { DOOR, NPCS, PLAYERS, WALL } from "./occupancy.js";
import type { Search } from "./routes.js";
import type { Walks } from "./walks.js";

const RETRY_MS = 250;
/** Setbacks in quick succession after which an NPC swaps places, and anyone gives up on a goal that is taken. */
const PATIENCE = 3;
/** Setbacks after which even an NPC in a dialog is moved. */
const STUCK = 20;
const SETBACK_MEMORY_MS = 2000;
/** A detour aims to rejoin the route this many tiles on. */
const DETOUR_STEPS = 4;

export interface JourneyPlan {
  /** Must be in the mover's region. */
  to: Spot;
  /** Stop as soon as `to` is this close and in sight. */
  reach?: number;
  /** Not `arrived` if someone who will not move stands on the goal. */
  onEnd?(arrived: boolean): void;
}

/** A walker with somewhere to be. When its way is taken it nudges, goes round, waits or swaps places. */
export class Journey<M extends Mover> extends Timer implements WalkOwner {
  readonly isPausable = true;
  private search?: { from: number; slices: Search<number[]>; slicesDone: number };
  /** The tiles to the goal, beginning with the one where the latest walk began. */
  private route: number[] = [];
  private setbacks = 0;
  private lastSetbackAt = 0;

  constructor(
    private readonly walks: Walks<M>,
    private readonly mover: M,
    readonly plan: JourneyPlan,
    saved?: Saved<Journey<M>>,
  ) {
    super();
    walks.stop(mover);
    if (saved) this.restore(saved);
    else this.resumeIn(0);
  }

  save() {
    const { walks, mover, route, setbacks, lastSetbackAt, search } = this;
    return {
      ...{ route, setbacks, lastSetbackAt, to: walks.space.terrain.spot(this.plan.to.tile) },
      search: search && { from: search.from, slicesDone: search.slicesDone },
      due: walks.space.kernel.scheduler.dueOf(this),
      walk: walks.save(mover, this),
    };
  }

  stop(): void {
    this.cancel();
    if (this.mover.walk?.owner === this) this.walks.stop(this.mover);
  }

  fire(): void {
    const progress = this.route.lastIndexOf(this.mover.tile);
    if (this.endsAt(this.mover.tile)) this.plan.onEnd?.(true);
    else if (progress < 0) this.findRoute();
    else this.carryOn(this.route.slice(progress + 1));
  }

  walkEnded(): void {
    this.resumeIn(0);
  }

  makeWay(tile: number): boolean {
    const push = this.planPush(tile);
    for (const blocker of push?.blockers ?? []) this.walks.shove(blocker, push!.to);
    return push !== undefined;
  }

  private restore({ search, due, walk, to, ...progress }: Saved<Journey<M>>): void {
    const { paths, terrain, kernel } = this.walks.space;
    Object.assign(this, progress);
    // Its owner may work out another goal now than when it set off.
    this.plan.to = to;
    kernel.scheduler.resume(this, due);
    this.walks.resume(this.mover, this, walk);
    if (!search) return;
    // A search of more than one slice depends only on the map, so it can be done again.
    this.search = { ...search, slices: paths.anywhere(terrain.spot(search.from), to) };
    for (let slice = 0; slice < search.slicesDone; slice++) this.search.slices.next();
  }

  private findRoute(): void {
    const { mover } = this;
    const { paths, terrain } = this.walks.space;
    this.search ??= {
      from: mover.tile,
      slices: paths.anywhere(terrain.spot(mover.tile), this.plan.to, mover.stoppedBy),
      slicesDone: 0,
    };
    this.search.slicesDone++;
    const { done, value } = this.search.slices.next();
    if (done) {
      this.route = [this.search.from, ...value];
      this.search = undefined;
    }
    this.resumeIn(done ? 0 : TICK_MS);
  }

  private carryOn(rest: number[]): void {
    const next = rest[0]!;
    const { now } = this.walks.space.kernel;
    // While a step is in progress the tile ahead may yet clear, so the walk itself will look.
    if (!this.isTaken(next) || now < this.mover.readyAt || this.planPush(next)) {
      this.follow(rest);
      return;
    }
    this.setbacks = now - this.lastSetbackAt > SETBACK_MEMORY_MS ? 1 : this.setbacks + 1;
    this.lastSetbackAt = now;
    const detour = rest.length > 1 ? this.detour(rest) : undefined;
    if (detour) this.follow(detour);
    else if (rest.length === 1 && this.setbacks > PATIENCE) this.plan.onEnd?.(false);
    else this.resumeIn(RETRY_MS);
  }

  private follow(path: number[]): void {
    this.route = [this.mover.tile, ...path];
    const end = this.plan.reach ? path.findIndex((tile) => this.endsAt(tile)) + 1 : path.length;
    this.walks.start(this.mover, path.slice(0, end), this);
  }

  private detour(rest: number[]): number[] | undefined {
    const { paths, terrain } = this.walks.space;
    let rejoin = Math.min(DETOUR_STEPS, rest.length - 1);
    while (rejoin < rest.length - 1 && this.isTaken(rest[rejoin]!)) rejoin++;
    const around = paths.nearby(this.mover, terrain.spot(rest[rejoin]!), WALL | this.mover.stoppedBy);
    return around && !this.isTaken(around[0]!) ? [...around, ...rest.slice(rejoin + 1)] : undefined;
  }

  /** Who stands on a tile and where they could be sent, if they may be moved at all. */
  private planPush(tile: number): { blockers: M[]; to: number } | undefined {
    const { mover } = this;
    const { space } = this.walks;
    const blockers = space.blockersOf(mover, space.terrain.spot(tile));
    const canMove = (blocker: M) =>
      blocker.givesWayTo(mover, this.setbacks >= STUCK) && blocker.readyAt <= space.kernel.now;
    if (!blockers.every(canMove)) return undefined;
    if (!mover.isPlayer) {
      const isTheirs =
        tile === this.plan.to.tile && blockers.some(({ isPlayer, home }) => isPlayer || home.tile === tile);
      return this.setbacks >= PATIENCE && !isTheirs ? { blockers, to: mover.tile } : undefined;
    }
    const free: number[] = [];
    space.terrain.forEachNeighbour(tile, (neighbour) => {
      if (!space.occupancy.has(neighbour, NPCS | PLAYERS | DOOR)) free.push(neighbour);
    });
    const standsAlone = (space.occupancy.cells[mover.tile]! & PLAYERS) === mover.footprint;
    const to = free.find((neighbour) => !this.route.includes(neighbour)) ?? (standsAlone ? mover.tile : free[0]);
    return to === undefined ? undefined : { blockers, to };
  }

  private endsAt(tile: number): boolean {
    const { terrain } = this.walks.space;
    return terrain.isInReach(terrain.spot(tile), this.plan.to, this.plan.reach ?? 0);
  }

  private isTaken(tile: number): boolean {
    return this.walks.space.occupancy.has(tile, this.mover.stoppedBy);
  }

  private resumeIn(delay: number): void {
    const { kernel } = this.walks.space;
    kernel.scheduler.schedule(this, kernel.now + delay);
  }
}
