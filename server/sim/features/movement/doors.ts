import type { Creature } from "../../core/creatures/creature.js";
import type { Population } from "../../core/creatures/population.js";
import type { Door } from "../../core/definitions.js";
import { savable } from "../../core/saving.js";
import type { Timer } from "../../core/scheduler.js";
import { Signal } from "../../core/signal.js";
import type { Spot } from "../../core/space/geometry.js";
import { Journey } from "../../core/space/journey.js";
import { DOOR } from "../../core/space/occupancy.js";
import type { Space } from "../../core/space/space.js";
import type { Walks } from "../../core/space/walks.js";

export interface Approach {
  readonly player: Creature;
  readonly door: Door;
  /** The step that took them, or is about to take them, onto it. */
  readonly from: Spot;
  readonly to: Spot;
  prevented: boolean;
}

const pass = savable("door", ({ doors }: { doors: Doors }, player: Creature) => () => {
  const door = doors.at(player);
  doors.callOff(player);
  if (door) doors.entered.emit({ player, door });
});

/** A player takes a door by ending a walk on it. Passing over one, or being pushed onto one, does nothing. */
export class Doors {
  /** A player means to go through. A listener may prevent it. */
  readonly approached = new Signal<Approach>();
  readonly entered = new Signal<{ player: Creature; door: Door }>();
  private all: readonly Door[] = [];
  private readonly entering = new Map<Creature, Timer>();
  private readonly space: Space<Creature>;

  constructor(walks: Walks<Creature>, population: Population) {
    const { space } = walks;
    this.space = space;
    walks.aboutToStep.on(({ mover: player, tile }) => {
      const to = space.terrain.spot(tile);
      if (this.isGoal(player, to))
        this.approached.emit({ player, door: this.at(to)!, from: player, to, prevented: false });
    });
    space.moved.on((player) => player.isPlayer && this.isGoal(player, player) && this.goThrough(player));
    population.gone.on((player) => this.callOff(player));
  }

  use(doors: readonly Door[]): void {
    const { cells } = this.space.occupancy;
    for (const { area } of this.all) for (const tile of area.tiles()) cells[tile]! &= ~DOOR;
    for (const { area } of doors) for (const tile of area.tiles()) cells[tile]! |= DOOR;
    this.all = doors;
  }

  at(spot: Spot): Door | undefined {
    return this.space.occupancy.has(spot.tile, DOOR) ? this.all.find(({ area }) => area.has(spot)) : undefined;
  }

  /** Whether a living player's walk ends at a spot, and that is a door. */
  isGoal({ walk, dead }: Creature, spot: Spot): boolean {
    const plan = walk?.owner instanceof Journey ? walk.owner.plan : undefined;
    return !dead && plan?.to.tile === spot.tile && this.at(spot) !== undefined;
  }

  /** From the start of the step onto a door, a player is bound to go through. */
  isEntering(player: Creature): boolean {
    return this.entering.has(player);
  }

  /** For a player who stands on a door. */
  enter(player: Creature, door: Door): void {
    const { terrain } = this.space;
    const approach = {
      player,
      door,
      from: terrain.spot(player.cameFrom),
      to: terrain.spot(player.tile),
      prevented: false,
    };
    this.approached.emit(approach);
    if (!approach.prevented && player.present) this.goThrough(player);
  }

  /** For a change to the map. */
  clear(): void {
    for (const player of [...this.entering.keys()]) this.callOff(player);
    this.use([]);
  }

  callOff(player: Creature): void {
    this.entering.get(player)?.cancel();
    this.entering.delete(player);
  }

  save() {
    return this.entering;
  }

  restore(entering: Map<Creature, Timer>): void {
    for (const [player, timer] of entering) {
      if (this.space.kernel.restoring!.isMapSame) this.entering.set(player, timer);
      else timer.cancel();
    }
  }

  private goThrough(player: Creature): void {
    const { now, scheduler } = this.space.kernel;
    this.callOff(player);
    this.entering.set(player, scheduler.after(player.readyAt - now, pass({ doors: this }, player)));
  }
}
