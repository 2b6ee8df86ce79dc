import type { Creature } from "../body/creature.js";
import { Timer } from "../kernel/scheduler.js";
import type { Signal } from "../kernel/signal.js";
import { isAtEase } from "../mind/built-in.js";
import type { Decision } from "../mind/mind.js";
import { type Detour, type Detours, detourKey } from "./detours.js";
import { activityOn, Embodiment } from "./embodiment.js";
import { Foresight } from "./foresight.js";
import { isSameLeg, isWalk, type Leg } from "./legs.js";
import type { Person } from "./person.js";
import { serves } from "./routine.js";
import type { PeopleScene } from "./scene.js";

/** A hold lasts this long unless it is renewed, so that a zone which has died keeps nobody. */
const HOLD_MS = 10_000;

export interface Departure {
  npc: Creature;
  /** The zone that they have gone to through a door. */
  zone: string;
}

/** One person as one awake zone has to do with them, whether they are in it or not. Its timer is their next change. */
export class Presence extends Timer {
  body?: Embodiment;
  private isInterrupted = false;
  private isHolding = false;
  private foresight = new Foresight();
  /** Since when they have been due here. */
  private dueSince?: number;

  constructor(
    private readonly scene: PeopleScene,
    private readonly detours: Detours,
    private readonly departing: Signal<Departure>,
    public person: Person,
  ) {
    super();
  }

  /** Whether their routine would have them somewhere else by now, or they are serving past closing. */
  get isDueElsewhere(): boolean {
    const { scene, person, body } = this;
    const due = this.detours.timetableOf(person).at(scene.kernel.now);
    if (!body || isWalk(due) || due.from.zone !== scene.id || !body.isAt(person, due)) return true;
    const isAtOtherWork = due.phase === "act" && !serves(activityOn(person, due, scene.day), person.traits);
    return isAtOtherWork && serves(body.npc.activity, person.traits);
  }

  /** Whether they are late, or their routine would have them somewhere else soon. */
  get isPressed(): boolean {
    const { kernel, id: zone } = this.scene;
    const leg = this.detours.legOf(this.person, kernel.now);
    if (typeof leg === "number" || leg.isDetour) return true;
    const due = leg.phase === "held" ? this.detours.timetableOf(this.person).at(kernel.now) : leg;
    return isWalk(due) || due.from.zone !== zone || due.end < kernel.now + HOLD_MS;
  }

  review(): void {
    this.scene.kernel.scheduler.schedule(this, this.scene.kernel.now);
  }

  /** For a zone that has just woken, whose player must find them there already. */
  appear(): void {
    this.dueSince = Number.NEGATIVE_INFINITY;
    this.fire();
  }

  fire(): void {
    const { kernel, id: zone } = this.scene;
    let leg = this.detours.legOf(this.person, kernel.now);
    const isClaimed = typeof leg === "number" || (leg.phase === "held" && leg.from.zone !== zone);
    if (this.body && !isClaimed) {
      if (this.isInterrupted) return void this.hold(this.body.npc);
      if (this.isHolding || this.body.hasStrayed(this.person, leg as Leg)) this.setOff();
      leg = this.detours.legOf(this.person, kernel.now);
    }
    if (typeof leg === "number" || leg.from.zone !== zone) this.beAbsent(leg);
    else if (this.body ? this.keepTo(this.body, leg) : this.comeIn(leg)) this.awaitEndOf(leg, true);
  }

  /** Their routine goes on from where they stand, once they are conscious. */
  setOff(): void {
    const npc = this.body?.npc;
    this.isHolding = false;
    if (!npc) return;
    this.body!.leg = undefined;
    this.record(npc, Math.max(this.scene.kernel.now, npc.wakesAt ?? 0));
  }

  /** Their file, their routine or the map has changed. */
  replan(): void {
    this.foresight = new Foresight();
    if (this.body && !this.isInterrupted) {
      this.body.interrupt();
      this.setOff();
    }
    this.review();
  }

  /** The zone is falling asleep, or they are no longer in its content. */
  end(): void {
    if (this.isHolding) this.setOff();
    this.unload();
    this.cancel();
  }

  /** They have died, or a script has taken them away. */
  noteGone(npc: Creature): void {
    this.body = undefined;
    this.isInterrupted = this.isHolding = false;
    this.scene.memoirs.erase(npc);
    this.record(npc, this.scene.kernel.now, true);
  }

  /** Something other than their mind may have ended their walk, such as a script that moved them. */
  noteStopped(): void {
    if (this.body?.isStranded(this.person)) this.review();
  }

  private keepTo(body: Embodiment, leg: Leg): boolean {
    if (isSameLeg(body.leg, leg)) return true;
    if (body.isDoorAwayFrom(this.person, leg)) {
      this.unload(this.scene.id);
      return this.comeIn(leg);
    }
    body.keepTo(this.person, leg, this.foresight.wayFor(this.person, leg));
    return true;
  }

  private comeIn(leg: Leg): boolean {
    const { kernel, minds, handoverMs } = this.scene;
    this.dueSince ??= kernel.now;
    if (kernel.now < this.dueSince + handoverMs) {
      kernel.scheduler.schedule(this, this.dueSince + handoverMs);
      return false;
    }
    this.dueSince = undefined;
    new Embodiment(this.scene, this.person, leg, this.foresight.wayFor(this.person, leg), (body) => {
      this.body = body;
      minds.of(body.npc)!.observer = (decision) => this.noteDecision(decision);
    });
    return !this.isInterrupted;
  }

  private beAbsent(leg: Leg | number): void {
    const { scheduler } = this.scene.kernel;
    this.dueSince = undefined;
    this.unload(typeof leg === "number" ? undefined : leg.from.zone);
    if (typeof leg !== "number") this.awaitEndOf(leg, false);
    else if (Number.isFinite(leg)) scheduler.schedule(this, leg);
  }

  private awaitEndOf(leg: Leg, isHere: boolean): void {
    const { kernel, space, id: zone } = this.scene;
    if (this.isInterrupted) return;
    const next = this.detours.legOf(this.person, leg.end);
    const isNextHere = typeof next !== "number" && next.from.zone === zone;
    const walk = isNextHere && isWalk(next) ? next : undefined;
    const at = Math.min(leg.end, this.foresight.prepare(this.person, walk, kernel.now, space.terrain) ?? leg.end);
    if (isHere || isNextHere) kernel.scheduler.schedule(this, at);
    else kernel.scheduler.scheduleQuietly(this, at);
  }

  private noteDecision(decision: Decision | undefined): void {
    if (!this.body || this.isInterrupted !== isAtEase(decision)) return;
    this.isInterrupted = !this.isInterrupted;
    if (this.isInterrupted) this.body.interrupt();
    this.review();
  }

  /** Tells the other zones that they are still here. A word at their post, with time to spare, is not worth telling. */
  private hold(npc: Creature): void {
    const { kernel, memoirs } = this.scene;
    const isOnlyTalking = npc.isHeldBy("dialog") || this.scene.minds.of(npc)?.urge?.isIdle;
    if (this.isHolding || !isOnlyTalking || npc.isHeldBy("battle") || this.isPressed) {
      this.isHolding = true;
      this.record(npc, Math.max(kernel.now + HOLD_MS, npc.wakesAt ?? 0));
      memoirs.keep(npc);
    }
    kernel.scheduler.schedule(this, kernel.now + HOLD_MS / 2);
  }

  private record({ x, y }: Creature, until: number, isDead?: true): void {
    const detour: Detour = { zone: this.scene.id, x, y, until, isDead };
    this.scene.memory.write("world", detourKey(this.person.id), { to: JSON.stringify(detour) });
  }

  /** `zone` is where they have gone, if through a door. */
  private unload(zone?: string): void {
    const npc = this.body?.npc;
    if (!npc) return;
    const { kernel, population, memoirs } = this.scene;
    this.body = undefined;
    this.isInterrupted = this.isHolding = false;
    memoirs.keep(npc);
    if (zone !== undefined) this.departing.emit({ npc, zone });
    kernel.events.emit("left", npc, zone === undefined ? {} : { for: zone });
    population.remove(npc);
  }
}
