import type { Saved } from "../saving.js";
import { TICK_MS, Timer } from "../scheduler.js";
import { avoidMeetings } from "./avoidance.js";
import { boxOf, intersects, type Spot } from "./geometry.js";
import type { Mover, WalkOwner } from "./mover.js";
import { DOOR, NPCS, PLAYERS, WALL } from "./occupancy.js";
import { hurry, leadsTo, MAX_SLICES_AT_ONCE, type Search } from "./routes.js";
import type { Footing } from "./space.js";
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
  /** A big body that does not fit there goes where it covers that tile. */
  to: Spot;
  /** Stop as soon as `to` is this close and in sight. */
  reach?: number;
  /** `to` is in a straight line. It ends where someone will not give way, and neither waits nor goes round. */
  isStraight?: boolean;
  /** `onEnd` does nothing on arrival that clients must hear of. */
  endsQuietly?: boolean;
  /** Not `arrived` if there is no way, or no longer one, or if someone who will not move stands on the goal. */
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
  /** That of the space, when the route or the search was last known to be good. */
  private revision: number;

  constructor(
    private readonly walks: Walks<M>,
    private readonly mover: M,
    readonly plan: JourneyPlan,
    saved?: Saved<Journey<M>>,
  ) {
    super();
    this.revision = walks.space.revision;
    walks.stop(mover);
    if (saved) this.restore(saved);
    else this.resumeIn(0);
  }

  get endsQuietly() {
    return this.plan.endsQuietly;
  }

  save() {
    const { walks, mover, route, setbacks, lastSetbackAt, search } = this;
    return {
      ...{ route, setbacks, lastSetbackAt, to: walks.space.terrain.spot(this.plan.to.tile) },
      search: search && { from: search.from, slicesDone: search.slicesDone },
      ...(this.revision !== walks.space.revision && { isOutdated: true }),
      due: walks.space.kernel.scheduler.dueOf(this),
      walk: walks.save(mover, this),
    };
  }

  stop(): void {
    this.cancel();
    if (this.mover.walk?.owner === this) this.walks.stop(this.mover);
  }

  fire(): void {
    const { revision } = this.walks.space;
    // A search goes on through changes, or a map that keeps changing would never let it finish. Its result is checked.
    if (this.revision !== revision) this.route = [];
    if (!this.search) this.revision = revision;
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
    for (const [blocker, to] of push ?? []) this.walks.shove(blocker, to);
    return push !== undefined;
  }

  private get footing(): Footing {
    return this.walks.space.of(this.mover);
  }

  private restore({ search, due, walk, to, isOutdated, ...progress }: Saved<Journey<M>>): void {
    const { kernel } = this.walks.space;
    const { paths, terrain } = this.footing;
    if (isOutdated) this.revision = -1;
    Object.assign(this, progress);
    // Its owner may work out another goal now than when it set off.
    this.plan.to = to;
    kernel.scheduler.resume(this, due);
    this.walks.resume(this.mover, this, walk);
    // One that would take long to catch up begins again.
    if (!search || isOutdated || search.slicesDone > MAX_SLICES_AT_ONCE) return;
    // A search of more than one slice depends only on the map, so it can be done again.
    const slices = paths.anywhere(terrain.spot(search.from), to);
    // If it ends sooner than it did, the map or the version is another, and it begins again.
    for (let slice = 0; slice < search.slicesDone; slice++) if (slices.next().done) return;
    this.search = { from: search.from, slicesDone: search.slicesDone, slices };
  }

  private findRoute(): void {
    const { mover, plan } = this;
    const { paths, terrain } = this.footing;
    const goal = this.search ? plan.to : this.walks.space.goalFor(mover, terrain.spot(plan.to.tile), 0);
    if (!goal) {
      plan.onEnd?.(false);
      return;
    }
    if (goal.tile !== plan.to.tile) plan.to = goal;
    this.search ??= {
      from: mover.tile,
      slices: paths.anywhere(terrain.spot(mover.tile), this.plan.to, mover.stoppedBy),
      slicesDone: 0,
    };
    this.search.slicesDone++;
    const { revision } = this.walks.space;
    const { from, slices } = this.search;
    const isMapSame = this.revision === revision;
    // On a map that is changing, a route that is found sooner is likelier to be open still.
    const path = isMapSame ? slices.next().value : hurry(slices);
    if (path) {
      const isGood = isMapSame || leadsTo(terrain, from, path, plan.to.tile);
      Object.assign(this, { revision, route: [], search: undefined });
      const looksAhead = mover.isPlayer && mover.stoppedBy && mover.size === 1 && mover.tile === from;
      if (isGood)
        this.route = [from, ...(looksAhead && !plan.isStraight ? avoidMeetings(this.walks, mover, path) : path)];
    }
    this.resumeIn(path ? 0 : TICK_MS);
  }

  private carryOn(rest: number[]): void {
    const next = rest[0]!;
    const { now } = this.walks.space.kernel;
    // While a step is in progress the tile ahead may yet clear, so the walk itself will look.
    if (!this.isTaken(next) || now < this.mover.readyAt || this.planPush(next)) {
      this.follow(rest);
      return;
    }
    if (this.plan.isStraight) {
      this.plan.onEnd?.(false);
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
    const { paths, terrain } = this.footing;
    let rejoin = Math.min(DETOUR_STEPS, rest.length - 1);
    while (rejoin < rest.length - 1 && this.isTaken(rest[rejoin]!)) rejoin++;
    const around = paths.nearby(this.mover, terrain.spot(rest[rejoin]!), WALL | this.mover.stoppedBy);
    return around && !this.isTaken(around[0]!) ? [...around, ...rest.slice(rejoin + 1)] : undefined;
  }

  /** Who stands on a tile and where they could be sent, if they may be moved at all. */
  private planPush(tile: number): [blocker: M, to: number][] | undefined {
    const { mover } = this;
    const { space } = this.walks;
    const blockers = space.blockersOf(mover, space.terrain.spot(tile));
    const canMove = (blocker: M) =>
      blocker.givesWayTo(mover, this.setbacks >= STUCK) && blocker.readyAt <= space.kernel.now;
    if (!blockers.every(canMove)) return undefined;
    const isAnyBig = mover.size > 1 || blockers.some(({ size }) => size > 1);
    const allTo = (to: number) => blockers.map((blocker): [M, number] => [blocker, to]);
    if (!mover.isPlayer) {
      const isTheirs =
        tile === this.plan.to.tile && blockers.some(({ isPlayer, home }) => isPlayer || home.tile === tile);
      if (this.setbacks < PATIENCE || isTheirs) return undefined;
      const canSwap = !isAnyBig && blockers.every((blocker) => !space.terrain.stops(blocker, mover.tile));
      if (canSwap) return allTo(mover.tile);
      // Of two that meet head on, only one gives way, or each would undo the other's step for ever.
      const hasRightOfWay = ({ size, id, readyAt }: M) =>
        space.kernel.now - readyAt < SETBACK_MEMORY_MS && (size === mover.size ? id < mover.id : size > mover.size);
      return blockers.some(hasRightOfWay) ? undefined : this.planStepsAside(blockers, tile);
    }
    if (isAnyBig) return this.planStepsAside(blockers, tile);
    const free: number[] = [];
    space.terrain.forEachNeighbour(tile, (neighbour) => {
      if (!space.occupancy.has(neighbour, NPCS | PLAYERS | DOOR)) free.push(neighbour);
    });
    const standsAlone = (space.occupancy.cells[mover.tile]! & PLAYERS) === mover.footprint;
    const to = free.find((neighbour) => !this.route.includes(neighbour)) ?? (standsAlone ? mover.tile : free[0]);
    return to === undefined ? undefined : allTo(to);
  }

  /** A step for each that leaves the mover room at a tile, off its route if that can be. */
  private planStepsAside(blockers: M[], tile: number): [M, number][] | undefined {
    const { space } = this.walks;
    const boxAt = ({ size }: M, at: number) => boxOf({ ...space.terrain.spot(at), size });
    const taken = [boxAt(this.mover, tile)];
    const next = boxAt(this.mover, this.route[this.route.indexOf(tile) + 1] ?? tile);
    const steps: [M, number][] = [];
    for (const blocker of blockers) {
      const { terrain, occupancy } = space.of(blocker);
      const free: number[] = [];
      terrain.forEachNeighbour(blocker.tile, (to) => {
        const isClear = !taken.some((box) => intersects(box, boxAt(blocker, to)));
        if (isClear && !occupancy.has(to, NPCS | PLAYERS | DOOR)) free.push(to);
      });
      const to = free.find((at) => !intersects(next, boxAt(blocker, at))) ?? free[0];
      if (to === undefined) return undefined;
      taken.push(boxAt(blocker, to));
      steps.push([blocker, to]);
    }
    return steps;
  }

  private endsAt(tile: number): boolean {
    const { terrain } = this.walks.space;
    return terrain.isInReach(terrain.spot(tile), this.plan.to, this.plan.reach ?? 0);
  }

  private isTaken(tile: number): boolean {
    return this.footing.occupancy.has(tile, this.mover.stoppedBy);
  }

  private resumeIn(delay: number): void {
    const { kernel } = this.walks.space;
    kernel.scheduler.schedule(this, kernel.now + delay);
  }
}
