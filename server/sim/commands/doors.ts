import type { Creature } from "../body/creature.js";
import type { Population } from "../body/population.js";
import type { Timer } from "../kernel/scheduler.js";
import { Signal } from "../kernel/signal.js";
import type { Area } from "../space/area.js";
import type { Spot } from "../space/geometry.js";
import { Journey } from "../space/journey.js";
import { DOOR } from "../space/occupancy.js";
import type { Space } from "../space/space.js";

export interface Door {
  name: string;
  area: Area;
  /** Where it comes out. */
  to: { zone: string; x: number; y: number };
}

function isAtGoal({ walk, tile }: Creature): boolean {
  return walk?.owner instanceof Journey && walk.owner.plan.to.tile === tile;
}

/** A player takes a door by ending a walk on it. Passing over one, or being pushed onto one, does nothing. */
export class Doors {
  readonly entered = new Signal<{ player: Creature; door: Door }>();
  private readonly entering = new Map<Creature, Timer>();

  constructor(
    private readonly space: Space<Creature>,
    population: Population,
    readonly all: readonly Door[],
  ) {
    for (const { area } of all) for (const tile of area.tiles()) space.occupancy.cells[tile]! |= DOOR;
    space.moved.on((player) => {
      const door = player.isPlayer && !player.dead && isAtGoal(player) && this.at(player);
      if (door) this.enter(player, door);
    });
    population.gone.on((player) => this.forget(player));
  }

  at(spot: Spot): Door | undefined {
    return this.space.occupancy.has(spot.tile, DOOR) ? this.all.find(({ area }) => area.has(spot)) : undefined;
  }

  /** From the start of the step onto a door, a player is bound to go through. */
  isEntering(player: Creature): boolean {
    return this.entering.has(player);
  }

  enter(player: Creature, door: Door): void {
    const { now, scheduler } = this.space.kernel;
    this.forget(player);
    const timer = scheduler.after(player.readyAt - now, () => {
      this.forget(player);
      this.entered.emit({ player, door });
    });
    this.entering.set(player, timer);
  }

  private forget(player: Creature): void {
    this.entering.get(player)?.cancel();
    this.entering.delete(player);
  }
}
