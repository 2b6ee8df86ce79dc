import type { Creature } from "../sim/core/creatures/creature.js";
import { squaredDistance } from "../sim/core/space/geometry.js";
import { type Square, type Stride, squareAt, strideOf } from "../sim/features/combat/reach.js";
import type { Zone } from "../sim/zone.js";

export const HISTORY_MS = 1000;
/** In tiles a second. An NPC that has moved faster is looked for wherever it is now. */
export const USUAL_SPEED = 8;

/** A stride, and the time from which it holds. A trail is these end to end, since objects would keep the collector busy. */
type Entry = [since: number, fromX: number, fromY: number, x: number, y: number, start: number, end: number];
const ENTRY = 7;

function strideIn(trail: number[], index: number): Stride {
  const [, fromX, fromY, x, y, start, end] = trail.slice(index, index + ENTRY) as Entry;
  return { from: { x: fromX, y: fromY }, to: { x, y }, start, end };
}

/** Where each NPC has been drawn in the last second. It begins when it is made, and is not saved. */
export class History {
  private readonly trails = new Map<Creature, number[]>();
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
    const trail = this.trails.get(npc) ?? [];
    for (let index = trail.length - ENTRY; index >= 0; index -= ENTRY)
      if (trail[index]! <= time) return squareAt(strideIn(trail, index), npc.size, time);
    return undefined;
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
    const last = trail.length > 0 ? strideIn(trail, trail.length - ENTRY) : undefined;
    const hasSameGoal = last?.to.x === npc.x && last.to.y === npc.y;
    if (hasSameGoal && last.start === npc.steppedAt && last.end === npc.readyAt) return;
    const { from, to, start, end } = strideOf(npc, this.zone);
    if (!last) this.trails.set(npc, trail);
    let outdated = 0;
    while (outdated + ENTRY < trail.length && trail[outdated + ENTRY]! <= now - HISTORY_MS) outdated += ENTRY;
    if (outdated > 0) trail.splice(0, outdated);
    trail.push(since, from.x, from.y, to.x, to.y, start, end);
    const follows = !last || hasSameGoal || (last.to.x === from.x && last.to.y === from.y && last.end <= now);
    if (follows && Math.sqrt(squaredDistance(from, to)) * 1000 <= USUAL_SPEED * (end - start)) return;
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
