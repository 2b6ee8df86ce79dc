import type { Creature, Traits } from "../creatures/creature.js";
import type { Population } from "../creatures/population.js";
import type { Spawner } from "../creatures/spawner.js";
import type { Kernel } from "../kernel.js";
import type { AllServices } from "../needs.js";
import { digest } from "../random.js";
import type { Saved } from "../saving.js";
import { Signal } from "../signal.js";
import type { Pursuits } from "../space/pursuits.js";
import type { Walks } from "../space/walks.js";
import { type Behaviour, type Decision, Mind } from "./mind.js";

/** The mind of every NPC in a zone. */
export class Minds {
  /** An NPC has begun or ended a reaction. */
  readonly reacted = new Signal<Creature>();
  /** The zone is waking after this many milliseconds, and no mind is at work yet. */
  readonly waking = new Signal<number>();
  /** The zone has fallen asleep, and every activity has ended. */
  readonly slept = new Signal<void>();
  /** What an NPC with these traits chooses among. */
  decisionsOf: (traits: Traits) => readonly Decision[];
  private readonly minds = new Map<Creature, Mind>();
  private readonly kernel: Kernel;
  private asleepSince?: number = 0;
  /** Those that a snapshot could not put back as they were. */
  private readonly interrupted: Mind[] = [];

  constructor(
    spawner: Spawner,
    population: Population,
    walks: Walks<Creature>,
    pursuits: Pursuits<Creature>,
    readonly behaviours: readonly Behaviour[],
    whole: () => AllServices,
  ) {
    this.kernel = walks.space.kernel;
    this.decisionsOf = () => behaviours;
    population.created.on((npc) => this.minds.set(npc, new Mind(npc, whole(), this.decisionsOf(npc.traits))));
    population.arrived.on((npc) => this.welcome(npc));
    population.gone.onLast((creature) => {
      const mind = this.minds.get(creature);
      mind?.sleep();
      mind?.replaceOrder(undefined);
      const scriptOrder = mind?.scriptOrder;
      if (scriptOrder) mind.scriptOrder = undefined;
      scriptOrder?.onDropped?.();
      this.minds.delete(creature);
      pursuits.reviewAllOf(creature);
    });
    population.changed.onLast((npc) => npc.isPlayer || this.minds.get(npc)?.reconsider());
    spawner.reassigned.on((npc) => this.minds.get(npc)?.finish());
    walks.shoved.on((npc) => this.minds.get(npc)?.reconsider());
  }

  of(npc: Creature): Mind | undefined {
    return this.minds.get(npc);
  }

  /** The name of what an NPC is doing. */
  activityOf(npc: Creature): string {
    return this.minds.get(npc)?.decision?.name ?? "idle";
  }

  all(): Iterable<Mind> {
    return this.minds.values();
  }

  /** Whether a decision is everyday activity. It goes by name, since a file may have changed any behaviour's score. */
  isAtEase(decision: Decision | undefined): boolean {
    return !decision || this.behaviours.some(({ name, isAtEase }) => isAtEase && name === decision.name);
  }

  sleep(): void {
    this.asleepSince = this.kernel.now;
    this.suspend();
    this.slept.emit();
  }

  /** Ends every activity, for a change to the map. */
  suspend(): void {
    for (const mind of this.minds.values()) mind.sleep();
  }

  resume(): void {
    if (this.asleepSince === undefined) for (const mind of this.minds.values()) this.rouse(mind);
  }

  /** Call when an NPC's file has changed. Only what depends on a changed key begins again. */
  update(npc: Creature, was: Traits): void {
    const mind = this.minds.get(npc);
    const differs = (key: keyof Traits) => JSON.stringify(was[key]) !== JSON.stringify(npc.traits[key]);
    if (!mind) return;
    if (differs("decisions")) mind.decisions = this.decisionsOf(npc.traits);
    if (differs("decisions") || this.behaviours.some(({ dependsOn }) => dependsOn?.some(differs))) mind.finish();
  }

  wake(): void {
    this.waking.emit(this.kernel.now - (this.asleepSince ?? this.kernel.now));
    this.asleepSince = undefined;
    this.resume();
  }

  save() {
    const habits = new Map<Traits, number>();
    const minds = Array.from(
      this.minds.values(),
      (mind) => [mind.npc, this.habitsOf(mind.npc, habits), mind.save()] as const,
    );
    return { minds, asleepSince: this.asleepSince };
  }

  restore({ minds, asleepSince }: Saved<Minds>): void {
    const habits = new Map<Traits, number>();
    this.asleepSince = asleepSince;
    for (const [npc, habit, saved] of minds) {
      const mind = this.minds.get(npc)!;
      const mayCarryOn = this.kernel.restoring!.isMapSame && habit === this.habitsOf(npc, habits);
      if (!mind.restore(saved, mayCarryOn)) this.interrupted.push(mind);
    }
  }

  /** Call when the whole of a snapshot is in place. */
  carryOn(): void {
    const interrupted = this.interrupted.splice(0);
    if (this.asleepSince !== undefined) return;
    for (const mind of this.minds.values()) mind.isAwake = true;
    for (const mind of interrupted) mind.reconsider();
  }

  /** A checksum of the keys that an NPC's activities depend on. */
  private habitsOf({ traits }: Creature, known: Map<Traits, number>): number {
    if (!known.has(traits)) {
      const keys = this.behaviours.flatMap(({ dependsOn = [] }) => dependsOn);
      known.set(traits, digest(JSON.stringify([traits.decisions, ...keys.map((key) => traits[key])])));
    }
    return known.get(traits)!;
  }

  private welcome(npc: Creature): void {
    const mind = this.minds.get(npc);
    if (mind && this.asleepSince === undefined) this.rouse(mind);
  }

  private rouse(mind: Mind): void {
    mind.isAwake = true;
    mind.reconsider();
  }
}
