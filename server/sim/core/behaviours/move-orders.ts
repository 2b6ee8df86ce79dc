import type { Creature } from "../creatures/creature.js";
import type { Population } from "../creatures/population.js";
import { ifSavable, type Saved } from "../saving.js";
import type { MoveOrder } from "./activity.js";
import { MoveOrderSlot } from "./activity.js";
import type { Minds } from "./minds.js";

/** Where a command's movement goes. A player's begins at once, and an NPC's takes its place among its decisions. */
export class MoveOrders {
  private readonly slots = new Map<Creature, MoveOrderSlot>();
  /** Each player's latest order, if it is a chase. */
  private readonly chases = new WeakMap<Creature, MoveOrder>();
  private readonly interrupted = new WeakSet<Creature>();

  constructor(
    private readonly population: Population,
    private readonly minds: Minds,
  ) {
    population.gone.onLast((creature) => {
      this.slots.get(creature)?.stop();
      this.slots.delete(creature);
    });
    population.changed.onLast((creature) => this.heedStun(creature));
  }

  /** Sets an order that a player resumes after a stun. An NPC resumes any order. */
  setChase(creature: Creature, moveOrder: MoveOrder): void {
    this.set(creature, moveOrder);
    this.chases.set(creature, moveOrder);
  }

  isChasing(player: Creature, moveOrder: MoveOrder): boolean {
    return this.chases.get(player) === moveOrder;
  }

  /** With no order, it only ends the last one. */
  set(creature: Creature, moveOrder: MoveOrder | undefined): void {
    this.chases.delete(creature);
    if (!creature.present) return;
    if (creature.isPlayer && !this.slots.has(creature)) this.slots.set(creature, new MoveOrderSlot());
    (this.slots.get(creature) ?? this.minds.of(creature))?.runMoveOrder(moveOrder);
  }

  save() {
    return this.population.everyone().flatMap((creature) => {
      const [slot, chase] = [this.slots.get(creature), ifSavable(this.chases.get(creature))];
      return slot || chase
        ? [{ creature, slot: slot?.save(), chase, isInterrupted: this.interrupted.has(creature) }]
        : [];
    });
  }

  restore(saved: Saved<MoveOrders>): void {
    const { isMapSame } = this.population.kernel.restoring!;
    for (const { creature, slot, chase, isInterrupted } of saved) {
      if (creature.isPlayer) this.slots.set(creature, new MoveOrderSlot().restore(isMapSame ? slot : undefined));
      if (chase && isMapSame) this.chases.set(creature, chase);
      // As at a reload, a new map ends every order. Its goal may now be out of reach.
      if (slot && !isMapSame) new MoveOrderSlot().restore({ ...slot, progress: undefined }).stop();
      if (isInterrupted) this.interrupted.add(creature);
    }
  }

  private heedStun(creature: Creature): void {
    const slot = this.slots.get(creature);
    if (!slot) return;
    if (creature.isStunned) {
      if (slot.isBusy) this.interrupted.add(creature);
      slot.runMoveOrder(undefined);
    } else if (this.interrupted.delete(creature) && !creature.dead) slot.runMoveOrder(this.chases.get(creature));
  }
}
