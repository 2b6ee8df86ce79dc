import type { Creature } from "../../core/creatures/creature.js";
import { DONE, type Outcome, refuse } from "../../core/events.js";
import type { Needs } from "../../core/needs.js";

/** An operator inside an NPC. Their own body goes along unseen, so that they see and hear what the NPC does. */
export class Possessions {
  constructor(private readonly zone: Needs<"operators">) {
    const { population, space } = zone;
    const operatorOf = (creature: Creature) => population.players.get(creature.possessor ?? "");
    population.gone.on((creature) => this.release(operatorOf(creature) ?? creature, creature));
    space.moved.on((npc) => {
      // A builder who possesses it from the editor has no body.
      const operator = npc.possessor !== undefined && operatorOf(npc);
      if (operator) population.teleport(operator, npc.tile);
    });
  }

  possess(operator: Creature, npc: Creature): Outcome {
    const { population, fights } = this.zone;
    if (npc.possessor !== undefined) return refuse("busy", `${npc.name} is possessed already.`);
    this.release(operator);
    fights.withdraw(operator);
    operator.possessing = npc.id;
    population.teleport(operator, npc.tile);
    this.seize(npc, operator);
    population.changed.emit(operator);
    return DONE;
  }

  /** The operator comes out beside the NPC. `gone` is whichever of them has just gone. */
  release(operator: Creature, gone?: Creature): Outcome {
    const { population } = this.zone;
    const id = operator.possessing;
    if (id === undefined) return refuse("not-found", "You possess nobody.");
    operator.possessing = undefined;
    this.free(population.npcs.get(id) ?? gone!, operator);
    if (operator.present) population.teleport(operator, operator.tile);
    population.changed.emit(operator);
    return DONE;
  }

  /** The NPC's side of a possession, for a possessor who need have no body. */
  seize(npc: Creature, possessor: { readonly id: string }): void {
    npc.possessor = possessor.id;
    npc.retreating = false;
    this.zone.kernel.events.emit("possessed", possessor, { target: npc.id });
    this.zone.population.changed.emit(npc);
  }

  /** The NPC has its own mind again. */
  free(npc: Creature, possessor: { readonly id: string }): void {
    const { kernel, population, fights } = this.zone;
    npc.possessor = undefined;
    kernel.events.emit("released", possessor, { target: npc.id });
    population.changed.emit(npc);
    fights.retarget(npc);
  }
}
