import type { Creature } from "../../core/creatures/creature.js";
import { DONE, type Outcome, refuse } from "../../core/events.js";
import type { Needs } from "../../core/needs.js";

/** An operator who controls an NPC. Their own character moves with it, hidden, so that they see what it sees. */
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

  /** The NPCs that builders possess from the editor. Their connections outlast no snapshot. */
  save(): Creature[] {
    const { npcs, players } = this.zone.population;
    return [...npcs.values()].filter(({ possessor }) => possessor !== undefined && !players.has(possessor));
  }

  restore(npcs: Creature[]): void {
    for (const npc of npcs)
      this.zone.kernel.scheduler.after(0, () => npc.present && this.free(npc, { id: npc.possessor! }));
  }

  /** Takes control of the NPC. The possessor need not be a player in the zone. */
  seize(npc: Creature, possessor: { readonly id: string }): void {
    npc.possessor = possessor.id;
    npc.retreating = false;
    this.zone.kernel.events.emit("possessed", possessor, { target: npc.id });
    this.zone.population.changed.emit(npc);
  }

  /** The NPC decides for itself again. */
  free(npc: Creature, possessor: { readonly id: string }): void {
    const { kernel, population, fights } = this.zone;
    npc.possessor = undefined;
    kernel.events.emit("released", possessor, { target: npc.id });
    population.changed.emit(npc);
    fights.retarget(npc);
  }
}
