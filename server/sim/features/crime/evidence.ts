import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { keep, shared } from "../../core/saving.js";
import type { Crimes, Incident } from "./crimes.js";
import { type Dragging, isBody, type Remains } from "./dragging.js";

/** Up to this many bodies are quicker to go through than to look up. */
const FEW = 32;

/** Bodies that show a crime, and who finds them. */
export class Evidence {
  private readonly incidents = new Map<Remains, Incident>();
  readonly saved = keep({ incidents: this.incidents });

  constructor(
    private readonly zone: Needs<"crime">,
    private readonly crimes: Crimes,
    private readonly dragging: Dragging,
  ) {
    const { bodies, population, space, kernel, npcMemory } = zone;
    crimes.killed.on((murder) => kernel.scheduler.after(0, () => this.add(bodies.of(murder.victim), murder)));
    // An NPC may be loaded again as they lie.
    population.arrived.on((victim) => {
      const offence = victim.isUnconscious && npcMemory.of(victim).knockout;
      if (offence) this.add(victim, { offence: shared(offence), victim });
    });
    dragging.handled.on((remains) => this.show(remains));
    bodies.changed.on((body) => body.decayed && this.incidents.delete(body));
    population.gone.on((creature) => this.incidents.delete(creature));
    population.changed.on((creature) => {
      if (this.incidents.size === 0) return;
      if (!creature.isUnconscious) this.incidents.delete(creature);
      // They may have just woken.
      if (!creature.isPlayer) this.lookAround(creature);
    });
    space.moved.on((creature) => this.incidents.size > 0 && !creature.isPlayer && this.lookAround(creature));
  }

  add(remains: Remains | undefined, incident: Incident): void {
    if (!remains) return;
    this.incidents.set(remains, incident);
    if (isBody(remains)) this.zone.bodies.keep(remains, incident.victim.traits.bodyLasts);
    this.show(remains);
  }

  private show(remains: Remains): void {
    const incident = this.incidents.get(remains);
    if (!incident) return;
    this.crimes.show(incident, "body", remains, this.dragging.draggerOf(remains));
    this.noteIfFound(remains, incident);
  }

  private lookAround(npc: Creature): void {
    const { bodies, space } = this.zone;
    const { range } = this.crimes;
    const candidates =
      this.incidents.size > FEW
        ? [...bodies.index.near(npc, range), ...space.npcs.near(npc, range)]
        : this.incidents.keys();
    for (const remains of candidates) {
      const incident = this.incidents.get(remains);
      if (!incident || remains === npc || !this.crimes.canSee(npc, remains)) continue;
      this.crimes.showTo(npc, incident, "body", remains, this.dragging.draggerOf(remains));
      this.noteIfFound(remains, incident);
    }
  }

  private noteIfFound(remains: Remains, { offence }: Incident): void {
    if (offence.knownAt !== undefined && isBody(remains)) this.zone.bodies.noteFound(remains);
  }
}
