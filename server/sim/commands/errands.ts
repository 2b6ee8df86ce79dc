import type { Creature } from "../body/creature.js";
import type { Population } from "../body/population.js";
import { ErrandSlot } from "../mind/errand-slot.js";
import type { Errand } from "../mind/mind.js";
import type { Minds } from "../mind/minds.js";

/** Where a command's movement goes. A player's begins at once, and an NPC's takes its place among its decisions. */
export class Errands {
  private readonly slots = new Map<Creature, ErrandSlot>();

  constructor(
    population: Population,
    private readonly minds: Minds,
  ) {
    population.gone.on((creature) => {
      this.slots.get(creature)?.stop();
      this.slots.delete(creature);
    });
    population.changed.on((creature) => creature.isStunned && this.slots.get(creature)?.stop());
  }

  /** With no errand, it only ends the last. */
  set(creature: Creature, errand: Errand | undefined): void {
    if (creature.isPlayer && !this.slots.has(creature)) this.slots.set(creature, new ErrandSlot());
    (this.slots.get(creature) ?? this.minds.of(creature))?.runErrand(errand);
  }
}
