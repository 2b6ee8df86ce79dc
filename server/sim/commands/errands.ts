import type { Creature } from "../body/creature.js";
import type { Population } from "../body/population.js";
import type { Errand } from "../mind/activity.js";
import { ErrandSlot } from "../mind/errand-slot.js";
import type { Minds } from "../mind/minds.js";

/** Where a command's movement goes. A player's begins at once, and an NPC's takes its place among its decisions. */
export class Errands {
  private readonly slots = new Map<Creature, ErrandSlot>();
  /** Each player's latest errand, if it is a chase. */
  private readonly chases = new WeakMap<Creature, Errand>();
  private readonly interrupted = new WeakSet<Creature>();

  constructor(
    population: Population,
    private readonly minds: Minds,
  ) {
    population.gone.on((creature) => {
      this.slots.get(creature)?.stop();
      this.slots.delete(creature);
    });
    population.changed.on((creature) => this.heedStun(creature));
  }

  /** An errand that a player takes up again after a stun, as an NPC does any. */
  setChase(creature: Creature, errand: Errand): void {
    this.set(creature, errand);
    this.chases.set(creature, errand);
  }

  isChasing(player: Creature, errand: Errand): boolean {
    return this.chases.get(player) === errand;
  }

  /** With no errand, it only ends the last. */
  set(creature: Creature, errand: Errand | undefined): void {
    this.chases.delete(creature);
    if (!creature.present) return;
    if (creature.isPlayer && !this.slots.has(creature)) this.slots.set(creature, new ErrandSlot());
    (this.slots.get(creature) ?? this.minds.of(creature))?.runErrand(errand);
  }

  private heedStun(creature: Creature): void {
    const slot = this.slots.get(creature);
    if (!slot) return;
    if (creature.isStunned) {
      if (slot.isBusy) this.interrupted.add(creature);
      slot.runErrand(undefined);
    } else if (this.interrupted.delete(creature) && !creature.dead) slot.runErrand(this.chases.get(creature));
  }
}
