import type { Creature } from "../../core/creatures/creature.js";
import { DONE, type Outcome, refuse } from "../../core/events.js";
import type { Needs } from "../../core/needs.js";
import { keep } from "../../core/saving.js";
import { Signal } from "../../core/signal.js";
import type { Body } from "../items/bodies.js";

/** The share of their speed at which someone drags a body. */
const DRAGGING = 0.5;

/** The dead, or the unconscious. */
export type Remains = Body | Creature;

export const isBody = (remains: Remains): remains is Body => "goods" in remains;

/** Who is dragging whom. */
export class Dragging {
  /** Someone has taken hold of it, or pulled it a tile. */
  readonly handled = new Signal<Remains>();
  /** By who drags it. */
  private readonly loads = new Map<Creature, Remains>();
  readonly saved = keep({ loads: this.loads });

  constructor(private readonly zone: Needs<"crime">) {
    const { bodies, population, space } = zone;
    bodies.changed.on((body) => body.decayed && this.release(body));
    population.gone.on((creature) => {
      this.release(creature);
      this.letGo(creature);
    });
    population.changed.on((creature) => {
      if (this.loads.size === 0) return;
      if (!creature.isUnconscious) this.release(creature);
      if (creature.isHeldBy("battle")) this.letGo(creature);
    });
    zone.walks.wakeUps.noticeChecks.push((player) => this.loads.has(player));
    space.moved.on((creature) => this.loads.size > 0 && this.loads.has(creature) && this.pull(creature));
  }

  draggerOf(remains: Remains): Creature | undefined {
    return this.loads.size > 0 ? [...this.loads].find(([, load]) => load === remains)?.[0] : undefined;
  }

  loadOf(dragger: Creature): Remains | undefined {
    return this.loads.get(dragger);
  }

  drag(dragger: Creature, remains: Remains): Outcome {
    const { population, kernel, bodies } = this.zone;
    if (dragger.isHeldBy("battle")) return refuse("busy", "You cannot drag anyone in a fight.");
    if (isBody(remains) && !bodies.mayTake(dragger, remains))
      return refuse("not-yours", "That belongs to those who fought for it.");
    if (this.draggerOf(remains)) return refuse("busy", `${remains.name} is being dragged already.`);
    this.letGo(dragger);
    this.loads.set(dragger, remains);
    population.setSpeed(dragger, dragger.traits.speed * DRAGGING);
    kernel.events.emit("grabbed", dragger, { target: remains.id, name: remains.name });
    population.changed.emit(dragger);
    this.handled.emit(remains);
    return DONE;
  }

  letGo(dragger: Creature): void {
    const { population, kernel } = this.zone;
    const remains = this.loads.get(dragger);
    if (!remains) return;
    this.loads.delete(dragger);
    population.setSpeed(dragger, dragger.traits.speed);
    kernel.events.emit("ungrabbed", dragger, { target: remains.id, name: remains.name });
    if (dragger.present) population.changed.emit(dragger);
  }

  private release(remains: Remains): void {
    const dragger = this.draggerOf(remains);
    if (dragger) this.letGo(dragger);
  }

  /** It slides onto the tile that its dragger has just left. One who has jumped away has let go. */
  private pull(dragger: Creature): void {
    const { bodies, population, space } = this.zone;
    const remains = this.loads.get(dragger)!;
    if (dragger.cameFrom === dragger.tile) return void this.letGo(dragger);
    if (isBody(remains)) bodies.move(remains, space.terrain.spot(dragger.cameFrom));
    else population.teleport(remains, dragger.cameFrom);
    this.handled.emit(remains);
  }
}
