import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import type { Saved } from "../../core/saving.js";

const ERRANDS = ["knocked back", "stunned", "go home"];

/** Keeps a zone with no players awake until what a game has asked for is done. */
export class Attention {
  private until = 0;
  private readonly npcs = new Set<Creature>();

  constructor(private readonly zone: Needs<"steering">) {
    zone.population.gone.on((npc) => this.npcs.delete(npc));
  }

  get isNeeded(): boolean {
    for (const npc of this.npcs) {
      if (this.isUnsettled(npc)) return true;
      this.npcs.delete(npc);
    }
    return this.zone.kernel.now < this.until;
  }

  keepUntil(time: number): void {
    this.until = Math.max(this.until, time);
  }

  /** Until the NPC is where it belongs. */
  keepOn(npc: Creature): void {
    if (npc.present) this.npcs.add(npc);
  }

  save() {
    return { until: this.until, npcs: this.npcs };
  }

  restore({ until, npcs }: Saved<Attention>): void {
    this.until = until;
    for (const npc of npcs) this.npcs.add(npc);
  }

  private isUnsettled(npc: Creature): boolean {
    const { minds, kernel, whole } = this.zone;
    const activity = minds.activityOf(npc);
    if (ERRANDS.includes(activity) || whole().orders.isUnderWay(npc)) return true;
    // A sleeping zone has no people, and they would come back to their routine.
    const isAway = npc.tile !== npc.home.tile || kernel.now < npc.readyAt;
    return activity === "stay as ordered" && (isAway || npc.lastingId !== undefined);
  }
}
