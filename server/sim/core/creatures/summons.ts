import type { Creature } from "./creature.js";
import type { Population } from "./population.js";

interface Retinue {
  /** Those of its present fight. */
  readonly living: Set<Creature>;
  /** How many of its summons have been killed for a reward, in any fight. */
  paid: number;
  /** How many more of this fight only replace those. */
  unpaid: number;
}

/** The NPCs that others have created in a fight. They belong to that fight. */
export class Summons {
  /** Set by whatever follows fights from start to reset. */
  isFighting: (npc: Creature) => boolean = () => false;
  private readonly retinues = new WeakMap<Creature, Retinue>();
  private readonly masters = new WeakMap<Creature, Creature>();
  private readonly worthless = new WeakSet<Creature>();

  constructor(
    population: Population,
    private readonly dismiss: (npc: Creature) => void,
  ) {
    population.gone.on((npc) => {
      const master = this.masters.get(npc);
      const retinue = master && this.retinues.get(master)!;
      if (retinue?.living.delete(npc) && npc.dead && !this.worthless.has(npc)) retinue.paid++;
    });
  }

  /** What a summon creates belongs to the same fight as itself. */
  enlist(npc: Creature, summoner: Creature): void {
    const master = this.masters.get(summoner) ?? summoner;
    if (!this.isFighting(master)) return;
    const retinue = this.retinues.get(master) ?? { living: new Set(), paid: 0, unpaid: 0 };
    this.retinues.set(master, retinue);
    this.masters.set(npc, master);
    retinue.living.add(npc);
    if (retinue.unpaid === 0) return;
    retinue.unpaid--;
    this.worthless.add(npc);
  }

  /** Whether it replaces one that was killed before a reset. Starting a fight again earns nothing twice. */
  isWorthless(npc: Creature): boolean {
    return this.worthless.has(npc);
  }

  dismissThoseOf(master: Creature): void {
    const retinue = this.retinues.get(master);
    if (!retinue) return;
    retinue.unpaid = retinue.paid;
    for (const npc of [...retinue.living]) this.dismiss(npc);
  }
}
