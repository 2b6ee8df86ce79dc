import type { Saved } from "../saving.js";
import { Timer } from "../scheduler.js";
import { Signal } from "../signal.js";
import { type Spot, tilesApart } from "./geometry.js";
import { Journey } from "./journey.js";
import { Mover } from "./mover.js";
import type { Walks } from "./walks.js";

export interface PursuitPlan {
  /** May move, if it is a mover. */
  target: Spot;
  reach: number;
  /** Asked after each step of either party. The pursuit stops for good once it says no. */
  shouldGoOn?(): boolean;
  onReach?(): void;
  /** `shouldGoOn` said no. */
  onEnd?(): void;
}

/** Keeps a mover within reach of a target. It does no work while neither of them moves. */
export class Pursuit<M extends Mover> extends Timer {
  private leg?: { journey: Journey<M>; aim: Spot };

  constructor(
    private readonly pursuits: Pursuits<M>,
    readonly mover: M,
    readonly plan: PursuitPlan,
    /** Counts the zone's pursuits. Those that one step concerns are reviewed in this order. */
    readonly number: number,
  ) {
    super();
  }

  save() {
    const { number, plan, leg } = this;
    const due = this.pursuits.walks.space.kernel.scheduler.dueOf(this);
    const isAside = leg !== undefined && leg.aim.tile !== leg.journey.plan.to.tile;
    return {
      number,
      due,
      target: plan.target,
      reach: plan.reach,
      journey: leg?.journey.save(),
      ...(isAside && { aim: leg.aim }),
    };
  }

  restore({ due, journey, aim }: Saved<Pursuit<M>>): void {
    this.pursuits.walks.space.kernel.scheduler.resume(this, due);
    if (journey) this.beginLeg(aim ?? journey.to, journey.to, journey);
  }

  stop(): void {
    this.cancel();
    this.endLeg();
    this.pursuits.forget(this);
  }

  fire(): void {
    const { mover, plan, leg } = this;
    const { target, reach } = plan;
    const { space } = this.pursuits.walks;
    if (plan.shouldGoOn?.() === false) {
      this.stop();
      plan.onEnd?.();
    } else if (this.hasArrived()) {
      this.endLeg();
      plan.onReach?.();
    } else if (!leg || tilesApart(leg.aim, target) > tilesApart(mover, target) / 4) {
      // From far off, the old aim is good enough, and every new walk costs a message.
      this.endLeg();
      const goal = space.goalFor(mover, target, reach);
      if (goal?.tile === mover.tile) plan.onReach?.();
      else if (goal) this.beginLeg(space.terrain.spot(target.tile), goal);
    }
  }

  /** It stops over a wall only right beside its target, who could not otherwise get at it. */
  private hasArrived(): boolean {
    const { mover, plan } = this;
    const { terrain } = this.pursuits.walks.space;
    const isOverWall = mover.moves !== "walk" && terrain.stops({ size: mover.size, moves: "walk" }, mover.tile);
    return terrain.isInReach(mover, plan.target, isOverWall ? Math.min(1, plan.reach) : plan.reach);
  }

  /** `aim` is where the target is, and `to` the tile to make for. */
  private beginLeg(aim: Spot, to: Spot, saved?: Saved<Journey<M>>): void {
    const onEnd = () => {
      this.leg = undefined;
      this.pursuits.review(this);
    };
    const { size, moves } = this.mover;
    const reach =
      size > 1 || to.tile !== aim.tile ? 0 : moves === "walk" ? this.plan.reach : Math.min(1, this.plan.reach);
    const plan = { to, reach, onEnd };
    this.leg = { aim, journey: new Journey(this.pursuits.walks, this.mover, plan, saved) };
  }

  private endLeg(): void {
    this.leg?.journey.stop();
    this.leg = undefined;
  }
}

/** Tells each pursuit when its mover or its target takes a step. */
export class Pursuits<M extends Mover> {
  /** Someone has set off after this mover. */
  readonly began = new Signal<M>();
  private readonly involving = new Map<Spot, Set<Pursuit<M>>>();
  private started = 0;

  constructor(readonly walks: Walks<M>) {
    walks.space.moved.on((mover) => this.reviewAllOf(mover));
    walks.space.tilesChanged.on(() => this.reviewAll());
    walks.wakeUps.urgencyChecks.push((mover) => this.involves(mover));
  }

  involves(party: Spot): boolean {
    return this.involving.size > 0 && this.involving.has(party);
  }

  reviewAllOf(party: Spot): void {
    if (this.involves(party)) for (const pursuit of this.involving.get(party)!) this.review(pursuit);
  }

  /** A wall anywhere may have come between two parties, or gone. */
  private reviewAll(): void {
    const all = [...this.involving].flatMap(([party, pursuits]) =>
      [...pursuits].filter(({ mover }) => mover === party),
    );
    for (const pursuit of all.sort((a, b) => a.number - b.number)) this.review(pursuit);
  }

  /** With `saved`, it carries on after the target that it had then. */
  start(mover: M, given: PursuitPlan, saved?: Saved<Pursuit<M>>): Pursuit<M> {
    const plan = saved ? { ...given, target: saved.target, reach: saved.reach } : given;
    const pursuit = new Pursuit(this, mover, plan, saved?.number ?? ++this.started);
    for (const party of [mover, plan.target]) {
      this.involving.set(party, (this.involving.get(party) ?? new Set()).add(pursuit));
    }
    if (plan.target instanceof Mover) this.walks.wakeUps.endQuiet(plan.target);
    if (plan.target instanceof Mover && !saved) this.began.emit(plan.target as M);
    if (saved) pursuit.restore(saved);
    else this.review(pursuit);
    return pursuit;
  }

  save(): number {
    return this.started;
  }

  /** Call once every pursuit has been started again. */
  restore(started: number): void {
    this.started = started;
    for (const [party, pursuits] of this.involving)
      this.involving.set(party, new Set([...pursuits].sort((a, b) => a.number - b.number)));
  }

  review(pursuit: Pursuit<M>): void {
    const { kernel } = this.walks.space;
    kernel.scheduler.schedule(pursuit, kernel.now);
  }

  forget(pursuit: Pursuit<M>): void {
    for (const party of [pursuit.mover, pursuit.plan.target]) {
      const pursuits = this.involving.get(party);
      if (pursuits?.delete(pursuit) && pursuits.size === 0) this.involving.delete(party);
    }
  }
}
