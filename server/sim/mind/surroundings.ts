import type { Creature, Handle } from "../body/creature.js";
import type { Spawner } from "../body/spawner.js";
import type { Abilities } from "../combat/abilities.js";
import type { Arena } from "../combat/arena.js";
import type { Outcome } from "../kernel/outcome.js";
import type { Signal } from "../kernel/signal.js";
import type { Pursuits } from "../space/pursuits.js";
import type { Leashes } from "./leashes.js";

/** What an NPC can act on. */
export interface Surroundings extends Arena {
  readonly pursuits: Pursuits<Creature>;
  readonly abilities: Abilities;
  readonly spawner: Spawner;
  readonly leashes: Leashes;
  readonly minds: { readonly urged: Signal<Creature> };
  readonly sides: { mayStir(npc: Creature, range: number): boolean };
  /** Runs a line as if the creature had typed it. */
  run(actor: Creature, line: string): Outcome;
  handleOf(creature: Creature): Handle;
}
