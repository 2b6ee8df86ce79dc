import type { Creature } from "../body/creature.js";
import type { Arena } from "../combat/arena.js";
import { DONE, type Outcome, refuse } from "../kernel/outcome.js";

/** An operator inside an NPC. Their own body goes along unseen, so that they see and hear what the NPC does. */
export class Possessions {
  constructor(private readonly arena: Arena) {
    const { population, space } = arena;
    const operatorOf = (creature: Creature) => population.players.get(creature.possessor ?? "");
    population.gone.on((creature) => this.release(operatorOf(creature) ?? creature, creature));
    space.moved.on((npc) => {
      // A builder who possesses it from the editor has no body.
      const operator = npc.possessor !== undefined && operatorOf(npc);
      if (operator) population.teleport(operator, npc.tile);
    });
  }

  possess(operator: Creature, npc: Creature): Outcome {
    const { kernel, population, fights } = this.arena;
    if (npc.possessor !== undefined) return refuse("busy", `${npc.name} is possessed already.`);
    this.release(operator);
    fights.withdraw(operator);
    operator.possessing = npc.id;
    npc.possessor = operator.id;
    npc.retreating = false;
    population.teleport(operator, npc.tile);
    kernel.events.emit("possessed", operator, { target: npc.id });
    for (const creature of [operator, npc]) population.changed.emit(creature);
    return DONE;
  }

  /** The operator comes out beside the NPC, which has its own mind again. `gone` is whichever of them has just gone. */
  release(operator: Creature, gone?: Creature): Outcome {
    const { kernel, population } = this.arena;
    const id = operator.possessing;
    if (id === undefined) return refuse("not-found", "You possess nobody.");
    const npc = population.npcs.get(id) ?? gone!;
    operator.possessing = npc.possessor = undefined;
    kernel.events.emit("released", operator, { target: id });
    if (operator.present) population.teleport(operator, operator.tile);
    for (const creature of [operator, npc]) population.changed.emit(creature);
    this.arena.fights.retarget(npc);
    return DONE;
  }
}
