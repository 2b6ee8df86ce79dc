import { z } from "zod";
import type { Activity } from "../../core/behaviours/activity.js";
import { type Behaviour, fixedScore } from "../../core/behaviours/mind.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import type { Saved } from "../../core/saving.js";
import { Timer } from "../../core/scheduler.js";
import { type Box, boxAround, contains, overlap, type Spot, tilesApart } from "../../core/space/geometry.js";
import type { WalkOwner } from "../../core/space/mover.js";
import { ANYTHING, DOOR, WALL } from "../../core/space/occupancy.js";
import { MAX_RESERVED_SPAN } from "../../core/space/walks.js";

/** A wander is chosen up to this long before it starts, so that a host can tell clients of many at once. */
const NOTICE_MS = 3000;
/** The host learns of a quiet walk at least this long before it starts. */
export const LEAST_NOTICE_MS = 300;
/** A host runs its zone at every multiple of this. */
export const BATCH_MS = NOTICE_MS - LEAST_NOTICE_MS;
/** Wanderers that give less notice need it more often. Each period divides the first, so that they share wake-ups. */
const WAKE_PERIODS = [1, 2, 3, 6, 18].map((parts) => BATCH_MS / parts);
/** How far a player can be expected to come while a watchful NPC takes one walk. */
const APPROACH_TILES = 24;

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
class Wander extends Timer implements Activity, WalkOwner {
  readonly isPausable = true;
  readonly wakePeriod: number | undefined;
  private area!: Box;
  private home?: Spot;
  private startAt = 0;

  constructor(
    private readonly npc: Creature,
    private readonly zone: Needs<"wandering">,
    private readonly habit: z.output<typeof randomMovement>,
    saved?: Saved<Wander>,
  ) {
    super();
    this.wakePeriod = WAKE_PERIODS.find((period) => period + LEAST_NOTICE_MS <= habit.minDelay);
    if (saved) {
      this.startAt = saved.startAt;
      zone.kernel.scheduler.resume(this, saved.due);
      zone.walks.resume(npc, this, saved.walk);
    } else this.walkEnded();
  }

  save() {
    const { kernel, walks } = this.zone;
    return { startAt: this.startAt, due: kernel.scheduler.dueOf(this), walk: walks.save(this.npc, this) };
  }

  stop(): void {
    this.cancel();
    this.zone.walks.stop(this.npc);
  }

  override sitsOut(jump: number): boolean {
    this.startAt += jump;
    return true;
  }

  walkEnded(): void {
    this.waitFrom(Math.max(this.zone.kernel.now, this.npc.readyAt));
  }

  fire(): void {
    const { npc, startAt } = this;
    const { walks } = this.zone;
    if (npc.readyAt > this.zone.kernel.now) {
      this.walkEnded(); // it was nudged while it waited
      return;
    }
    const path = this.choosePath();
    if (!path) {
      // With no wait of its own, an NPC that is boxed in would try for ever within one tick.
      this.waitFrom(startAt + (this.habit.minDelay < 250 ? 250 : 0));
      if (!isInHomeArea(npc)) this.zone.population.changed.emit(npc);
      return;
    }
    const span = Math.min(path.length, 2 * this.habit.maxTiles) * Math.SQRT2;
    if (span > MAX_RESERVED_SPAN || !npc.footprint || npc.size > 1) walks.start(npc, path, this, startAt);
    else {
      const isQuiet = this.wakePeriod !== undefined && !this.mayTriggerReaction(path);
      walks.reserveWalk(npc, path, this, startAt, span, isQuiet);
    }
  }

  private waitFrom(time: number): void {
    const { random, scheduler } = this.zone.kernel;
    const { minDelay, maxDelay } = this.habit;
    this.startAt = time + Math.round(random.between(minDelay, maxDelay) / 10) * 10;
    scheduler.scheduleQuietly(this, Math.max(time, this.startAt - NOTICE_MS));
    scheduler.wakeHostFor(this, this.wakePeriod);
  }

  private choosePath(): number[] | undefined {
    const { npc } = this;
    const { kernel } = this.zone;
    const space = this.zone.space.of(npc);
    // A routine or a reset may have moved the NPC, or its home, while it waited.
    if (this.home !== npc.home)
      this.area = overlap(boxAround(npc.home, npc.home, this.habit.maxTiles), space.terrain.bounds);
    this.home = npc.home;
    const { area } = this;
    if (!contains(area, npc.x, npc.y)) return undefined;
    const avoid = npc.footprint ? ANYTHING : WALL | DOOR;
    for (let attempt = 0; attempt < this.habit.targetAttempts; attempt++) {
      const x = area.left + kernel.random.below(area.right - area.left + 1);
      const target = space.terrain.spotAt(x, area.top + kernel.random.below(area.bottom - area.top + 1));
      if (target.tile === npc.tile || space.occupancy.has(target.tile, avoid)) continue;
      const path = space.paths.inside(area, npc, target, avoid);
      if (path) return path;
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
