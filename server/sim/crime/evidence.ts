import type { Creature } from "../body/creature.js";
import type { Body } from "../items/bodies.js";
import { DONE, type Outcome, refuse } from "../kernel/outcome.js";
import type { Crimes } from "./crimes.js";
import type { CrimeScene, Incident } from "./incident.js";

/** The share of their speed at which someone drags a body. */
const DRAGGING = 0.5;
/** Up to this many bodies are quicker to go through than to look up. */
const FEW = 32;

/** The dead, or the unconscious. */
export type Remains = Body | Creature;

const isBody = (remains: Remains): remains is Body => "goods" in remains;

/** Bodies that show a crime, who finds them, and dragging them out of sight. */
export class Evidence {
  private readonly incidents = new Map<Remains, Incident>();
  /** By who drags it. */
  private readonly loads = new Map<Creature, Remains>();

  constructor(
    private readonly scene: CrimeScene,
    private readonly crimes: Crimes,
  ) {
    const { bodies, population, space, kernel, memoirs } = scene;
    crimes.killed.on((murder) => kernel.scheduler.after(0, () => this.add(bodies.of(murder.victim), murder)));
    // A person may be loaded again as they lie.
    population.arrived.on((victim) => {
      const offence = victim.isUnconscious && memoirs.of(victim).knockout;
      if (offence) this.add(victim, { offence, victim });
    });
    bodies.changed.on((body) => body.decayed && this.remove(body));
    population.gone.on((creature) => {
      this.remove(creature);
      this.letGo(creature);
    });
    population.changed.on((creature) => {
      if (this.incidents.size + this.loads.size === 0) return;
      if (!creature.isUnconscious) this.remove(creature);
      if (creature.isHeldBy("battle")) this.letGo(creature);
      // They may have just woken.
      if (!creature.isPlayer) this.lookAround(creature);
    });
    space.moved.on((creature) => {
      if (this.loads.size > 0 && this.loads.has(creature)) this.pull(creature);
      if (this.incidents.size > 0 && !creature.isPlayer) this.lookAround(creature);
    });
  }

  add(remains: Remains | undefined, incident: Incident): void {
    if (!remains) return;
    this.incidents.set(remains, incident);
    if (isBody(remains)) this.scene.bodies.keep(remains, incident.victim.traits.bodyLasts);
    this.show(remains);
  }

  loadOf(dragger: Creature): Remains | undefined {
    return this.loads.get(dragger);
  }

  drag(dragger: Creature, remains: Remains): Outcome {
    const { population, kernel, bodies } = this.scene;
    if (dragger.isHeldBy("battle")) return refuse("busy", "You cannot drag anyone in a fight.");
    if (isBody(remains) && !bodies.mayTake(dragger, remains))
      return refuse("not-yours", "That belongs to those who fought for it.");
    if ([...this.loads.values()].includes(remains)) return refuse("busy", `${remains.name} is being dragged already.`);
    this.letGo(dragger);
    this.loads.set(dragger, remains);
    population.setSpeed(dragger, dragger.traits.speed * DRAGGING);
    kernel.events.emit("grabbed", dragger, { target: remains.id, name: remains.name });
    population.changed.emit(dragger);
    this.show(remains);
    return DONE;
  }

  letGo(dragger: Creature): void {
    const { population, kernel } = this.scene;
    const remains = this.loads.get(dragger);
    if (!remains) return;
    this.loads.delete(dragger);
    population.setSpeed(dragger, dragger.traits.speed);
    kernel.events.emit("ungrabbed", dragger, { target: remains.id, name: remains.name });
    if (dragger.present) population.changed.emit(dragger);
  }

  private remove(remains: Remains): void {
    this.incidents.delete(remains);
    const dragger = this.draggerOf(remains);
    if (dragger) this.letGo(dragger);
  }

  private draggerOf(remains: Remains): Creature | undefined {
    return this.loads.size > 0 ? [...this.loads].find(([, load]) => load === remains)?.[0] : undefined;
  }

  /** It slides onto the tile that its dragger has just left. One who has jumped away has let go. */
  private pull(dragger: Creature): void {
    const { bodies, population, space } = this.scene;
    const remains = this.loads.get(dragger)!;
    if (dragger.cameFrom === dragger.tile) return void this.letGo(dragger);
    if (isBody(remains)) bodies.move(remains, space.terrain.spot(dragger.cameFrom));
    else population.teleport(remains, dragger.cameFrom);
    this.show(remains);
  }

  private show(remains: Remains): void {
    const incident = this.incidents.get(remains);
    if (!incident) return;
    this.crimes.show(incident, "body", remains, this.draggerOf(remains));
    this.noteIfFound(remains, incident);
  }

  private lookAround(npc: Creature): void {
    const { bodies, space } = this.scene;
    const { range } = this.crimes;
    const candidates =
      this.incidents.size > FEW
        ? [...bodies.index.near(npc, range), ...space.npcs.near(npc, range)]
        : this.incidents.keys();
    for (const remains of candidates) {
      const incident = this.incidents.get(remains);
      if (!incident || remains === npc || !this.crimes.canSee(npc, remains)) continue;
      this.crimes.showTo(npc, incident, "body", remains, this.draggerOf(remains));
      this.noteIfFound(remains, incident);
    }
  }

  private noteIfFound(remains: Remains, { offence }: Incident): void {
    if (offence.knownAt !== undefined && isBody(remains)) this.scene.bodies.noteFound(remains);
  }
}
