import type { Creature } from "../sim/core/creatures/creature.js";
import { type Square, type Stride, squareAt, strideOf } from "../sim/features/combat/reach.js";
import type { Zone } from "../sim/zone.js";

export const HISTORY_MS = 1000;
/** In tiles a second. An NPC that has moved faster is looked for wherever it is now. */
export const USUAL_SPEED = 8;

interface Entry extends Stride {
  /** It holds from this time until the next entry's. */
  since: number;
}

/** Where each NPC has been drawn in the last second. It begins when it is made, and is not saved. */
export class History {
  private readonly trails = new WeakMap<Creature, Entry[]>();
  /** When each last jumped or moved unusually fast, oldest first. */
  private readonly strays = new Map<Creature, number>();

  constructor(
    private readonly zone: Zone,
    readonly beganAt: number,
  ) {
    const { population, space, walks } = zone;
    for (const npc of population.npcs.values()) this.record(npc, Number.NEGATIVE_INFINITY);
    // A change of speed changes a step in progress.
    for (const signal of [space.moved, walks.changed]) signal.on((npc) => npc.isPlayer || this.record(npc));
    zone.remapped.on(() => {
      for (const npc of population.npcs.values()) this.record(npc);
    });
    population.gone.on((npc) => {
      this.strays.delete(npc);
      this.trails.delete(npc);
    });
  }

  /** Nothing if it had yet to arrive. */
  squareOf(npc: Creature, time: number): Square | undefined {
    const entry = this.trails.get(npc)?.findLast(({ since }) => since <= time);
    return entry && squareAt(entry, npc.size, time);
  }

  /** Those that may have been further from where they are now than `USUAL_SPEED` allows. */
  straysSince(time: number): Creature[] {
    this.forgetOldStrays();
    return [...this.strays].flatMap(([npc, until]) => (until >= time ? npc : []));
  }

  private record(npc: Creature, since = this.zone.kernel.now): void {
    if (!npc.present) return;
    const { now } = this.zone.kernel;
    const trail = this.trails.get(npc) ?? [];
    const last = trail.at(-1);
    const { from, to, start, end } = strideOf(npc, this.zone);
    const hasSameGoal = last?.to.x === to.x && last.to.y === to.y;
    if (hasSameGoal && last.start === start && last.end === end) return;
    if (!last) this.trails.set(npc, trail);
    trail.push({ from, to, start, end, since });
    while (trail.length > 1 && trail[1]!.since <= now - HISTORY_MS) trail.shift();
    const follows = !last || hasSameGoal || (last.to.x === from.x && last.to.y === from.y && last.end <= now);
    if (follows && Math.hypot(to.x - from.x, to.y - from.y) * 1000 <= USUAL_SPEED * (end - start)) return;
    this.strays.delete(npc);
    this.strays.set(npc, Math.max(now, end));
    this.forgetOldStrays();
  }

  private forgetOldStrays(): void {
    for (const [npc, until] of this.strays) {
      if (until >= this.zone.kernel.now - HISTORY_MS) return;
      this.strays.delete(npc);
    }
  }
}
