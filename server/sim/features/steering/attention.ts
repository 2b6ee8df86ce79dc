import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import type { Saved } from "../../core/saving.js";
import { Signal } from "../../core/signal.js";

/** Walls or bodies that hold a walker up for this long have blocked it. */
export const STUCK_MS = 10_000;
/** One that has been nudged onto the same tile this often, among its latest nudges, is getting nowhere. */
const MAX_REPEATS = 8;
const NUDGES_KEPT = 64;

interface Watch {
  /** When it was first free to set off. */
  since: number;
  /** The tiles that others have nudged it to. */
  nudges: number[];
}

/** Keeps a zone with no players awake until what a game has asked for is done. */
export class Attention {
  /** It and another, who cannot pass each other, keep nudging each other back. */
  readonly jammed = new Signal<Creature>();
  private until = 0;
  private readonly npcs = new Map<Creature, Watch>();

  constructor(private readonly zone: Needs<"steering">) {
    zone.population.gone.on((npc) => this.npcs.delete(npc));
    zone.walks.shoved.on((npc) => this.noteNudge(npc));
  }

  get isNeeded(): boolean {
    for (const [npc, watch] of this.npcs) {
      if (this.isUnsettled(npc, watch)) return true;
      this.npcs.delete(npc);
    }
    return this.zone.kernel.now < this.until;
  }

  keepUntil(time: number): void {
    this.until = Math.max(this.until, time);
  }

  /** Until the NPC is where it belongs, or cannot get there. `delay` is how long it will be unable to move. */
  keepOn(npc: Creature, delay = 0): void {
    const since = Math.max(this.zone.kernel.now + delay, this.npcs.get(npc)?.since ?? 0);
    if (npc.present) this.npcs.set(npc, { since, nudges: [] });
  }

  save() {
    return { until: this.until, npcs: this.npcs };
  }

  restore({ until, npcs }: Saved<Attention>): void {
    this.until = until;
    for (const [npc, watch] of npcs) this.npcs.set(npc, watch);
  }

  private noteNudge(npc: Creature): void {
    const watch = this.npcs.get(npc);
    if (!watch) return;
    watch.nudges = [...watch.nudges.slice(1 - NUDGES_KEPT), npc.tile];
    if (watch.nudges.filter((tile) => tile === npc.tile).length < MAX_REPEATS) return;
    this.npcs.delete(npc);
    this.jammed.emit(npc);
  }

  private isUnsettled(npc: Creature, { since }: Watch): boolean {
    const { minds, kernel, whole } = this.zone;
    const activity = minds.activityOf(npc);
    if (activity === "knocked back" || activity === "stunned" || whole().orders.isUnderWay(npc)) return true;
    // A sleeping zone has no people, and they would come back to their routine.
    if (activity === "stay as ordered" && npc.lastingId !== undefined) return true;
    if (kernel.now >= Math.max(since, npc.readyAt) + STUCK_MS) return false;
    const isAway = npc.tile !== npc.home.tile || kernel.now < npc.readyAt;
    return activity === "go home" || (activity === "stay as ordered" && isAway);
  }
}
