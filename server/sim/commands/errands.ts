import type { Creature } from "../body/creature.js";
import type { Population } from "../body/population.js";
import type { Activity } from "../mind/mind.js";

/** The one movement that each player has asked for. A new one replaces the last. */
export class Errands {
  private readonly current = new Map<Creature, Activity>();

  constructor(population: Population) {
    population.gone.on((creature) => this.stop(creature));
  }

  start(creature: Creature, begin: () => Activity): void {
    this.stop(creature);
    this.current.set(creature, begin());
  }

  stop(creature: Creature): void {
    this.current.get(creature)?.stop();
    this.current.delete(creature);
  }
}
