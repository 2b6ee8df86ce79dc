import type { Decision } from "../../core/behaviours/mind.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { digest, Random } from "../../core/random.js";
import type { Saved } from "../../core/saving.js";
import { TICK_MS, Timer } from "../../core/scheduler.js";
import type { Signal } from "../../core/signal.js";
import { hurry, type Search } from "../../core/space/routes.js";
import type { Terrain } from "../../core/space/terrain.js";
import { listenersTo, type Value } from "../../core/variables.js";
import { recordKey } from "../factions/npc-memory.js";
import { type Detour, type Detours, detourKey } from "./detours.js";
import { type Person, spotOf } from "./person.js";
import { activityOn, PersonBody } from "./person-body.js";
import { serves } from "./routine.js";
import { INSTANT, isSameLeg, isWalk, type Leg, type LegMark, markOf } from "./timetables/legs.js";
import { findWay, type Way, wayOf } from "./timetables/stride.js";

const PREFETCH_MS = 15_000;

/** Finds a person's next path early, to spread the searches of a rush hour over many ticks. */
export class PathPrefetch {
  ahead?: { leg: Leg; way: Way };
  lookAt?: number;
  /** A search that takes more than one tick. */
  private search?: { leg: Leg; slices: Search<Way> };

  wayFor(person: Person, leg: Leg): Way | undefined {
    const { ahead } = this;
    const fits = ahead && isSameLeg(ahead.leg, leg) && ahead.way.from.tile === spotOf(person, leg.from).tile;
    return fits ? ahead.way : undefined;
  }

  /** `walk` is their next leg, if that is a walk on this terrain. Says when to call again, if it has not found it yet. */
  prepare(person: Person, walk: Leg | undefined, now: number, terrain: Terrain): number | undefined {
    if (walk && !this.wayFor(person, walk)) {
      this.lookAt ??= walk.start - Math.min(PREFETCH_MS, walk.start - now) * new Random(person.id).fraction();
      if (now < this.lookAt) return this.lookAt;
      if (!this.search || !isSameLeg(this.search.leg, walk))
        this.search = { leg: walk, slices: findWay(person, walk, terrain) };
      const way = hurry(this.search.slices);
      if (!way) return now + TICK_MS;
      this.ahead = { leg: walk, way };
    }
    this.lookAt = this.search = undefined;
    return undefined;
  }

  forgetWay(): void {
    this.ahead = this.search = undefined;
  }
}

/** Someone who is held up is expected to stay this much longer. */
const HOLD_MS = 10_000;
/**
 * A zone that has not given a person up this long after they should have left it may have no process, so the next one
 * takes them. That is a commit too, after which the first zone can save nothing of theirs.
 */
const OVERDUE_MS = 5000;

const deathIn = (detour: Value | undefined) => Boolean(detour && JSON.parse(`${detour}`).isDead) && detour;

export interface Departure {
  npc: Creature;
  /** The zone that they have gone to through a door. */
  zone: string;
}

/** Tracks one person for one awake zone, whether they are in it or not. Its timer fires at their next change. */
export class Presence extends Timer {
  body?: PersonBody;
  private isInterrupted = false;
  private isHolding = false;
  private prefetch = new PathPrefetch();
  /** Since when they have been due here. */
  private dueSince?: number;
  /** From a snapshot, until the zone runs again: what `viewAt` gave, or 0 if they cannot go on as they were. */
  private savedView?: number;

  constructor(
    private readonly zone: Needs<"routines">,
    private readonly detours: Detours,
    private readonly departing: Signal<Departure>,
    public person: Person,
  ) {
    super();
  }

  /** Whether their routine would have them somewhere else by now, or they are serving past closing. */
  get isDueElsewhere(): boolean {
    const { zone, person, body } = this;
    const due = this.detours.timetableOf(person).at(zone.kernel.now);
    if (!body || isWalk(due) || due.from.zone !== zone.id || !body.isAt(person, due)) return true;
    const isAtOtherWork = due.phase === "act" && !serves(activityOn(person, due, zone.day), person.traits);
    return isAtOtherWork && serves(body.npc.activity, person.traits);
  }

  /** Whether they are late, or their routine would have them somewhere else soon. */
  get isPressed(): boolean {
    const { kernel, id: zone } = this.zone;
    const leg = this.detours.legOf(this.person, kernel.now);
    if (typeof leg === "number" || leg.isDetour) return true;
    const due = leg.phase === "held" ? this.detours.timetableOf(this.person).at(kernel.now) : leg;
    return isWalk(due) || due.from.zone !== zone || due.end < kernel.now + HOLD_MS;
  }

  /** Whether they wait to come in, or this zone has them and should not, or has lost them. */
  get isAffectedByRecord(): boolean {
    return this.dueSince !== undefined || (this.body !== undefined) !== this.isHeld;
  }

  private get isHeld(): boolean {
    return this.zone.npcMemory.holderOf(this.person.id) === this.zone.id;
  }

  /** A checksum of what the world's variables and the content say of them at a time. */
  private viewAt(time: number): number {
    const leg = this.detours.legOf(this.person, time);
    return digest(
      `${typeof leg === "number" ? leg : markOf(leg)} ${this.zone.memory.read("world", recordKey(this.person.id))}`,
    );
  }

  save() {
    const { body, isInterrupted, isHolding, dueSince, prefetch } = this;
    const { scheduler, now } = this.zone.kernel;
    const { ahead, lookAt } = prefetch;
    return {
      ...{ body: body?.save(), isInterrupted, isHolding, dueSince, lookAt, due: scheduler.dueOf(this) },
      ahead: ahead && ahead.leg.start > now ? markOf(ahead.leg) : undefined,
      view: this.savedView ?? this.viewAt(now),
    };
  }

  restore({ body, isInterrupted, isHolding, dueSince, lookAt, due, ahead, view }: Saved<Presence>): void {
    const { kernel, space } = this.zone;
    const [leg, next] = [this.legLike(body?.leg), this.legLike(ahead)];
    Object.assign(this, { isInterrupted, isHolding, dueSince, savedView: body?.leg && !leg ? 0 : view });
    this.prefetch.lookAt = lookAt;
    if (next) this.prefetch.ahead = { leg: next, way: wayOf(this.person, next, space.terrain) };
    kernel.scheduler.resume(this, due);
    if (!body) return;
    this.adopt(new PersonBody(this.zone, body.npc));
    this.body!.restore(body, leg);
  }

  /** The zone runs again after a snapshot, and has heard nothing meanwhile. After a long time, it is as if it had slept. */
  resume(savedAt: number): void {
    const { savedView } = this;
    this.savedView = undefined;
    // All that happened to them here was saved with the snapshot, so another zone has taken it too.
    if (!this.isHeld) this.remove();
    if (this.zone.kernel.now - savedAt > OVERDUE_MS && !this.isInterrupted) {
      this.unload();
      this.appear();
    } else if (savedView === 0) this.replan();
    else if (savedView !== this.viewAt(savedAt)) this.review();
  }

  private legLike(mark: LegMark | undefined): Leg | undefined {
    const leg = mark && this.zone.kernel.restoring!.isMapSame && this.detours.legOf(this.person, mark[0] - 2 * INSTANT);
    return typeof leg === "object" && `${markOf(leg)}` === `${mark}` ? leg : undefined;
  }

  review(): void {
    this.zone.kernel.scheduler.schedule(this, this.zone.kernel.now);
  }

  /** For a zone that has just woken, whose player must find them there already. */
  appear(): void {
    this.update(true);
  }

  fire(): void {
    this.update(false);
  }

  private update(isWaking: boolean): void {
    const { kernel, id: zone } = this.zone;
    let leg = this.detours.legOf(this.person, kernel.now);
    const isClaimed = typeof leg === "number" || (leg.phase === "held" && leg.from.zone !== zone);
    if (this.body && !this.isHeld)
      this.unload(typeof leg === "number" || leg.from.zone === zone ? undefined : leg.from.zone);
    if (this.body && !isClaimed) {
      if (this.isInterrupted) return void this.hold(this.body.npc);
      if (this.body.isShutOut(this.person)) this.setOff(HOLD_MS);
      else if (this.isHolding || this.body.hasStrayed(this.person, leg as Leg)) this.setOff();
      leg = this.detours.legOf(this.person, kernel.now);
    }
    if (typeof leg === "number" || leg.from.zone !== zone) this.beAbsent(leg);
    else if (this.body ? this.keepTo(this.body, leg) : this.comeIn(leg, isWaking)) this.awaitEndOf(leg, true);
  }

  /** Their routine goes on from where they stand, once they are conscious. */
  setOff(wait = 0): void {
    const npc = this.body?.npc;
    this.isHolding = false;
    if (!npc) return;
    this.body!.leg = undefined;
    this.record(npc, Math.max(this.zone.kernel.now + wait, npc.wakesAt ?? 0));
  }

  /** Their file, their routine or the map has changed. */
  replan(): void {
    this.prefetch = new PathPrefetch();
    if (this.body && !this.isInterrupted) {
      this.body.interrupt();
      this.setOff();
    }
    this.review();
  }

  /** The zone is falling asleep, or they are no longer in its content. */
  end(staysHeld = false): void {
    if (this.isHolding) this.setOff();
    this.unload();
    if (!staysHeld) this.zone.npcMemory.release(this.person.id);
    this.cancel();
  }

  /** They have died, or a script has taken them away. */
  noteGone(npc: Creature): void {
    this.body = undefined;
    this.isInterrupted = this.isHolding = false;
    const { kernel, memory, npcMemory } = this.zone;
    const key = detourKey(npc.id);
    // They may have died elsewhere, and the news be late. Any other detour gives way to this one.
    memory.read("world", key, deathIn);
    memory.write("world", key, { to: this.detourAt(npc, kernel.now, true) });
    npcMemory.erase(npc);
  }

  /** Something other than their mind may have ended their walk, such as a script that moved them. */
  noteStopped(): void {
    if (this.body?.isStranded(this.person)) this.review();
  }

  noteTilesChanged(): void {
    this.prefetch.forgetWay();
    this.noteStopped();
  }

  private keepTo(body: PersonBody, leg: Leg): boolean {
    if (isSameLeg(body.leg, leg)) return true;
    if (body.isDoorAwayFrom(this.person, leg)) {
      this.unload(this.zone.id);
      return this.comeIn(leg);
    }
    body.keepTo(this.person, leg, this.prefetch.wayFor(this.person, leg));
    return true;
  }

  /** A zone that is waking does not wait to hear that its claim is saved. If it fails, they are taken out again. */
  private comeIn(leg: Leg, isWaking = false): boolean {
    const { kernel, memory, npcMemory } = this.zone;
    const { id } = this.person;
    this.dueSince ??= kernel.now;
    // A door takes a tick, in which a zone on the same clock gives them up.
    const from = isWaking ? kernel.now : this.dueSince + TICK_MS;
    const claimAt = Math.max(from, this.claimableAt());
    if (kernel.now < claimAt) {
      kernel.scheduler.schedule(this, Math.min(claimAt, leg.end));
      return false;
    }
    npcMemory.claim(id);
    if (!isWaking && !memory.isConfirmed(recordKey(id))) {
      kernel.scheduler.schedule(this, leg.end);
      return false;
    }
    this.dueSince = undefined;
    PersonBody.arrive(this.zone, this.person, leg, this.prefetch.wayFor(this.person, leg), (body) => this.adopt(body));
    return !this.isInterrupted;
  }

  private adopt(body: PersonBody): void {
    this.body = body;
    this.zone.minds.of(body.npc)!.observer = (decision) => this.noteDecision(decision);
  }

  /** When to claim them, or to look again, if the zone that has them has not given them up by then. */
  private claimableAt(): number {
    const { id, kernel, npcMemory, worldVariables } = this.zone;
    const holder = npcMemory.holderOf(this.person.id);
    if (holder === undefined || holder === id) return kernel.now;
    if ([...listenersTo(worldVariables)].some((zone) => zone.id === holder)) return kernel.now + OVERDUE_MS;
    let at = kernel.now;
    for (let time = kernel.now - OVERDUE_MS; time < kernel.now; ) {
      const leg = this.detours.legOf(this.person, time);
      time = typeof leg === "number" ? leg : leg.end;
      if (typeof leg !== "number" && leg.from.zone === holder) at = time + OVERDUE_MS;
    }
    return at;
  }

  private beAbsent(leg: Leg | number): void {
    const { scheduler } = this.zone.kernel;
    this.dueSince = undefined;
    this.unload(typeof leg === "number" ? undefined : leg.from.zone);
    this.zone.npcMemory.release(this.person.id);
    if (typeof leg !== "number") this.awaitEndOf(leg, false);
    else if (Number.isFinite(leg)) scheduler.schedule(this, leg);
  }

  private awaitEndOf(leg: Leg, isHere: boolean): void {
    const { kernel, space, id: zone } = this.zone;
    if (this.isInterrupted) return;
    const next = this.detours.legOf(this.person, leg.end);
    const isNextHere = typeof next !== "number" && next.from.zone === zone;
    const walk = isNextHere && isWalk(next) ? next : undefined;
    const at = Math.min(leg.end, this.prefetch.prepare(this.person, walk, kernel.now, space.terrain) ?? leg.end);
    if (isHere || isNextHere) kernel.scheduler.schedule(this, at);
    else kernel.scheduler.scheduleQuietly(this, at);
  }

  private noteDecision(decision: Decision | undefined): void {
    if (!this.body || this.isInterrupted !== this.zone.minds.isAtEase(decision)) return;
    this.isInterrupted = !this.isInterrupted;
    if (this.isInterrupted) this.body.interrupt();
    this.review();
  }

  /** Tells the other zones that the person is still here. A short talk at their post needs no telling. */
  private hold(npc: Creature): void {
    const { kernel, npcMemory } = this.zone;
    const isOnlyTalking = npc.isHeldBy("dialog") || this.zone.minds.of(npc)?.reaction?.isIdle;
    if (this.isHolding || !isOnlyTalking || npc.isHeldBy("battle") || this.isPressed) {
      this.isHolding = true;
      this.record(npc, Math.max(kernel.now + HOLD_MS, npc.wakesAt ?? 0));
      npcMemory.keep(npc);
    }
    kernel.scheduler.schedule(this, kernel.now + HOLD_MS / 2);
  }

  private record(npc: Creature, until: number): void {
    this.zone.memory.swap(detourKey(npc.id), this.detourAt(npc, until));
  }

  private detourAt({ x, y }: Creature, until: number, isDead?: true): string {
    return JSON.stringify({ zone: this.zone.id, x, y, until, isDead } satisfies Detour);
  }

  /** `zone` is where they have gone, if through a door. */
  private unload(zone?: string): void {
    if (this.body) this.zone.npcMemory.keep(this.body.npc);
    this.remove(zone);
  }

  private remove(zone?: string): void {
    const npc = this.body?.npc;
    if (!npc) return;
    const { kernel, population } = this.zone;
    this.body = undefined;
    this.isInterrupted = this.isHolding = false;
    if (zone !== undefined) this.departing.emit({ npc, zone });
    kernel.events.emit("left", npc, zone === undefined ? {} : { for: zone });
    population.remove(npc);
  }
}
