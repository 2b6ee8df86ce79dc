import { keep, type Savable } from "../saving.js";
import type { Creature } from "./creature.js";
import type { Population } from "./population.js";

interface SummonGroup {
  /** Those of its present fight. */
  readonly living: Set<Creature>;
  /** How many of its summons have been killed for a reward, in any fight. */
  paid: number;
  /** How many of this fight's next summons replace those, and so give no reward. */
  unpaid: number;
}

/** The NPCs that others have created in a fight. They belong to that fight. */
export class Summons {
  /** Set by the fighting feature. */
  isFighting: (npc: Creature) => boolean = () => false;
  private readonly groups = new WeakMap<Creature, SummonGroup>();
  private readonly masters = new WeakMap<Creature, Creature>();
  private readonly worthless = new WeakSet<Creature>();
  readonly saved: Savable;

  constructor(
    population: Population,
    private readonly dismiss: (npc: Creature) => void,
  ) {
    const { groups, masters, worthless } = this;
    this.saved = keep({ groups, masters, worthless }, () => population.everyone());
    population.gone.on((npc) => {
      const master = this.masters.get(npc);
      const group = master && this.groups.get(master);
      if (group?.living.delete(npc) && npc.dead && !this.worthless.has(npc)) group.paid++;
    });
  }

  /** What a summon creates belongs to the same fight as itself. */
  enlist(npc: Creature, summoner: Creature): void {
    const master = this.masters.get(summoner) ?? summoner;
    if (!this.isFighting(master)) return;
    const group = this.groups.get(master) ?? { living: new Set(), paid: 0, unpaid: 0 };
    this.groups.set(master, group);
    this.masters.set(npc, master);
    group.living.add(npc);
    if (group.unpaid === 0) return;
    group.unpaid--;
    this.worthless.add(npc);
  }

  belongsToFight(npc: Creature): boolean {
    return this.masters.has(npc);
  }

  /** Whether it replaces one that was killed before a reset. Starting a fight again earns nothing twice. */
  givesNoReward(npc: Creature): boolean {
    return this.worthless.has(npc);
  }

  dismissThoseOf(master: Creature): void {
    const group = this.groups.get(master);
    if (!group) return;
    group.unpaid = group.paid;
    for (const npc of [...group.living]) this.dismiss(npc);
  }
}
