import { z } from "zod";
import type { Activity } from "../../core/behaviours/activity.js";
import { type Behaviour, fixedScore } from "../../core/behaviours/mind.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Services } from "../../core/needs.js";
import type { Saved } from "../../core/saving.js";
import { TICK_MS, Timer } from "../../core/scheduler.js";
import { type Box, boxAround, contains, overlap, type Spot, tilesApart } from "../../core/space/geometry.js";
import type { WalkOwner } from "../../core/space/mover.js";
import { ANYTHING, DOOR, WALL } from "../../core/space/occupancy.js";
import { NOTICE_MS } from "../../core/space/wake-ups.js";
import { MAX_RESERVED_SPAN } from "../../core/space/walks.js";
import type { Outlook, Wanderer } from "./resting.js";

/** The host learns of a quiet walk at least this long before it starts. */
export const LEAST_NOTICE_MS = 300;
/** A host runs its zone at every multiple of this. */
export const BATCH_MS = NOTICE_MS - LEAST_NOTICE_MS;
/** Wanderers that give less notice need it more often. Each period divides the first, so that they share wake-ups. */
const WAKE_PERIODS = [1, 2, 3, 6, 18].map((parts) => BATCH_MS / parts);
/** How far a player can be expected to come while a watchful NPC takes one walk. */
const APPROACH_TILES = 24;

const inTicks = (milliseconds: number) => Math.round(milliseconds / TICK_MS) * TICK_MS;

const delay = z.number().min(0).max(86_400_000);

const randomMovement = z
  .strictObject({
    maxTiles: z.int().min(0).max(4096).default(3).describe("How far from its spawn tile it goes, on each axis."),
    minDelay: delay.optional().meta({ default: 3000 }).describe("The shortest wait between walks, in milliseconds."),
    maxDelay: delay.optional().meta({ default: 8000 }).describe("The longest wait between walks, in milliseconds."),
    targetAttempts: z.int().min(1).max(100).default(10).describe("How many tiles it tries before it waits again."),
  })
  .refine(({ minDelay = 0, maxDelay = Infinity }) => minDelay <= maxDelay, {
    path: ["maxDelay"],
    error: "must be at least minDelay",
  })
  // A delay that is given alone moves the other's default out of its way.
  .transform(({ minDelay, maxDelay, ...rest }) => ({
    ...rest,
    minDelay: minDelay ?? Math.min(3000, maxDelay ?? 3000),
    maxDelay: maxDelay ?? Math.max(8000, minDelay ?? 8000),
  }));

export const wanderKeys = {
  randomMovement: randomMovement.optional().describe("Makes it wander round its spawn tile."),
  hasState: z.boolean().optional().describe("Accepted, and not needed."),
};

export const wanderRange = ({ traits }: Creature) => traits.randomMovement?.maxTiles ?? 0;

export const isInHomeArea = (npc: Creature) => tilesApart({ x: npc.x, y: npc.y }, npc.home) <= wanderRange(npc);

/** Waits, walks to a random tile of the NPC's area, and waits again. Its timer is the moment of choosing. */
class Wander extends Timer implements Activity, WalkOwner, Wanderer {
  readonly isPausable = true;
  readonly wakePeriod: number | undefined;
  readonly range: number;
  /** The middle of its area. */
  x = 0;
  y = 0;
  tile = -1;
  seenFrom: Outlook | undefined = undefined;
  private home: Spot | undefined = undefined;
  private area: Box | undefined = undefined;
  private startAt = 0;
  private isStopped = false;

  constructor(
    readonly npc: Creature,
    private readonly zone: Services<"wandering">,
    private readonly habit: z.output<typeof randomMovement>,
    saved?: Saved<Wander>,
  ) {
    super();
    this.wakePeriod = WAKE_PERIODS.find((period) => period + LEAST_NOTICE_MS <= habit.minDelay);
    this.range = habit.maxTiles;
    this.followHome();
    if (saved) {
      this.startAt = saved.startAt;
      zone.kernel.scheduler.resume(this, saved.due);
      zone.walks.resume(npc, this, saved.walk);
      if (!saved.due && !saved.walk) zone.resting.add(this);
    } else this.restart();
  }

  save() {
    const { kernel, walks } = this.zone;
    return { startAt: this.startAt, due: kernel.scheduler.dueOf(this), walk: walks.save(this.npc, this) };
  }

  update(): void {
    this.zone.resting.reviewOne(this.npc);
  }

  stop(): void {
    this.isStopped = true;
    this.cancel();
    this.zone.resting.take(this.npc);
    this.zone.walks.stop(this.npc);
  }

  override sitsOut(jump: number): boolean {
    this.startAt += jump;
    return true;
  }

  walkEnded(): void {
    this.restart();
  }

  restart(): void {
    this.waitFrom(Math.max(this.zone.kernel.now, this.npc.readyAt));
  }

  wake(isInView: boolean): void {
    const { npc } = this;
    const { kernel, population } = this.zone;
    const hasMissedWalk = this.startAt <= kernel.now;
    // Code that keeps looking must find the waits that the content asks for.
    if (!hasMissedWalk && !isInView) {
      this.chooseInTime(kernel.now);
      return;
    }
    // One that has yet to take a step would by now have left the tile where it was put.
    const elsewhere = hasMissedWalk && npc.cameFrom === npc.tile ? this.choosePath()?.at(-1) : undefined;
    if (elsewhere !== undefined) population.teleport(npc, elsewhere);
    if (this.isStopped) return;
    // Any moment of a walk or of a wait is as likely as any other. Below 0, that much of the walk is left.
    const path = this.choosePath();
    const stepMs = 1000 / npc.speed;
    const wait = kernel.random.between(-(path?.length ?? 0) * stepMs, this.drawDelay());
    this.startAt = kernel.now + inTicks(Math.max(0, wait));
    if (!path || wait > NOTICE_MS) this.chooseInTime(kernel.now);
    else this.setOff(wait < 0 ? path.slice(0, Math.ceil(-wait / stepMs)) : path);
  }

  fire(): void {
    const { npc } = this;
    if (npc.readyAt > this.zone.kernel.now) {
      this.restart(); // it was nudged while it waited
      return;
    }
    const path = this.choosePath();
    if (path) this.setOff(path);
    else {
      // With no wait of its own, an NPC that is boxed in would try for ever within one tick.
      this.waitFrom(this.startAt + (this.habit.minDelay < 250 ? 250 : 0));
      if (!isInHomeArea(npc)) this.zone.population.changed.emit(npc);
    }
  }

  private setOff(path: readonly number[]): void {
    const { npc, startAt } = this;
    const { walks } = this.zone;
    const span = Math.min(path.length, 2 * this.range) * Math.SQRT2;
    if (span > MAX_RESERVED_SPAN || !npc.footprint || npc.size > 1) walks.start(npc, path, this, startAt);
    else {
      const isQuiet = this.wakePeriod !== undefined && !this.mayTriggerReaction(path);
      walks.reserveWalk(npc, path, this, startAt, span, isQuiet);
    }
  }

  private drawDelay(): number {
    return this.zone.kernel.random.between(this.habit.minDelay, this.habit.maxDelay);
  }

  private waitFrom(time: number): void {
    const { resting } = this.zone;
    this.startAt = time + inTicks(this.drawDelay());
    this.followHome();
    if (resting.mayRest(this) && isInHomeArea(this.npc)) resting.add(this);
    else this.chooseInTime(time);
  }

  /** A wander is chosen early, so that a host can tell clients of many at once. */
  private chooseInTime(earliest: number): void {
    const { scheduler } = this.zone.kernel;
    const time = Math.max(earliest, this.startAt - NOTICE_MS);
    // Choosing together costs half as much, since the code is then in the processor's cache.
    const isBatched = this.wakePeriod === BATCH_MS && time > earliest;
    scheduler.scheduleQuietly(this, isBatched ? Math.ceil(time / LEAST_NOTICE_MS) * LEAST_NOTICE_MS : time);
    scheduler.wakeHostFor(this, this.wakePeriod);
  }

  /** A routine or a reset may have moved the NPC's home while it waited. */
  private followHome(): void {
    const { home } = this.npc;
    if (home === this.home) return;
    this.home = home;
    this.x = home.x;
    this.y = home.y;
    this.tile = home.tile;
    this.area = undefined;
  }

  private choosePath(): number[] | undefined {
    const { npc } = this;
    const { kernel } = this.zone;
    const space = this.zone.space.of(npc);
    this.followHome();
    this.area ??= overlap(boxAround(this, this, this.range), space.terrain.bounds);
    const { area } = this;
    if (!contains(area, npc.x, npc.y)) return undefined;
    const avoid = npc.footprint ? ANYTHING : WALL | DOOR;
    for (let attempt = 0; attempt < this.habit.targetAttempts; attempt++) {
      const x = area.left + kernel.random.below(area.right - area.left + 1);
      const target = space.terrain.spotAt(x, area.top + kernel.random.below(area.bottom - area.top + 1));
      if (target.tile === npc.tile || space.occupancy.has(target.tile, avoid)) continue;
      const path = space.paths.inside(area, npc, target, avoid);
      if (path && !(npc.footprint && this.zone.walks.crossesPlayersPath(path))) return path;
    }
    return undefined;
  }

  /** Whether a step could set off something that players must hear of at once. */
  private mayTriggerReaction(path: readonly number[]): boolean {
    const { npc } = this;
    const { space, pursuits, perception } = this.zone;
    const range = (npc.traits.aggroRange ?? 0) + path.length + APPROACH_TILES;
    if (pursuits.involves(npc) || perception.mayStir(npc, range)) return true;
    return npc.isWatchful && space.players.near(npc, range).length > 0;
  }
}

export const wander: Behaviour = {
  name: "wander",
  scores: fixedScore(10),
  condition: ({ npc }) => wanderRange(npc) > 0,
  start: ({ npc, zone }, saved) => new Wander(npc, zone, npc.traits.randomMovement!, saved),
};
