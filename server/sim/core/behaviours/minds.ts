import { type Creature, differsIn, type Traits } from "../creatures/creature.js";
import type { Population } from "../creatures/population.js";
import type { Spawner } from "../creatures/spawner.js";
import type { Kernel } from "../kernel.js";
import type { AllServices } from "../needs.js";
import { digest } from "../random.js";
import { inPages, type Saved, shared } from "../saving.js";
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
  private readonly minds = new Set<Mind>();
  private readonly kernel: Kernel;
  private asleepSince?: number = 0;
  /** What is left to do once a snapshot is in place, for NPCs that it could not put back as they were. */
  private readonly sequels: (() => void)[] = [];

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
    population.created.on((npc) => {
      const mind = new Mind(npc, whole(), this.decisionsOf(npc.traits));
      npc.mind = mind;
      this.minds.add(mind);
    });
    population.arrived.on((npc) => this.welcome(npc));
    population.gone.onLast((creature) => {
      const mind = this.of(creature);
      mind?.sleep();
      mind?.replaceOrder(undefined);
      const scriptOrder = mind?.scriptOrder;
      if (scriptOrder) mind.scriptOrder = undefined;
      scriptOrder?.onDropped?.();
      if (mind) this.minds.delete(mind);
      creature.mind = undefined;
      pursuits.reviewAllOf(creature);
    });
    population.changed.onLast((npc) => npc.isPlayer || this.of(npc)?.reconsider());
    spawner.reassigned.on((npc) => this.of(npc)?.finish());
    walks.shoved.on((npc) => this.of(npc)?.reconsider());
  }

  get isAsleep(): boolean {
    return this.asleepSince !== undefined;
  }

  of(npc: Creature): Mind | undefined {
    return npc.mind as Mind | undefined;
  }

  /** The name of what an NPC is doing. */
  activityOf(npc: Creature): string {
    return this.of(npc)?.decision?.name ?? "idle";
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
    const mind = this.of(npc);
    const differs = (key: keyof Traits) => differsIn(key, was, npc.traits);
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
    const saveOne = (mind: Mind) => [mind.npc, this.habitsOf(mind.npc, habits), mind.save()] as const;
    // A page is made only when its own line is written, so that no one step takes long.
    const pages = inPages([...this.minds]).map((page) =>
      shared({
        get minds() {
          return page.map(saveOne);
        },
      }),
    );
    return { pages, files: this.files(), asleepSince: this.asleepSince };
  }

  restore({ pages, files, asleepSince }: Saved<Minds>): void {
    const { isMapSame } = this.kernel.restoring!;
    const [habits, filesNow] = [new Map<Traits, number>(), this.files()];
    const edited: Mind[] = [];
    this.asleepSince = asleepSince;
    for (const [npc, habit, saved] of pages.flatMap(({ minds }) => minds)) {
      const mind = this.of(npc)!;
      if (files.get(npc.kind) !== filesNow.get(npc.kind)) edited.push(mind);
      try {
        if (mind.restore(saved, isMapSame && habit === this.habitsOf(npc, habits))) continue;
      } catch (error) {
        // A game's own behaviour may no longer understand what it saved. That is no reason to lose the zone.
        this.sequels.push(() => this.kernel.fail(npc, "carrying on from a snapshot", error));
      }
      mind.abandon();
      // As at a reload, a new map ends reactions and orders, whose goals may now be out of reach.
      if (!isMapSame) mind.sleep();
      this.sequels.push(() => (isMapSame ? mind.reconsider() : mind.runMoveOrder(undefined)));
    }
    for (const { npc, zone } of edited) this.sequels.push(() => npc.present && zone.population.changed.emit(npc));
  }

  /** Call when the whole of a snapshot is in place. */
  carryOn(): void {
    for (const mind of this.minds.values()) mind.isAwake = !this.isAsleep;
    for (const sequel of this.sequels.splice(0)) sequel();
  }

  /** A checksum of the file of each kind of NPC that is here. */
  private files(): Map<string, number> {
    const seen = new Set<Traits>();
    const files = new Map<string, number>();
    for (const { npc } of this.minds) {
      if (!seen.has(npc.baseTraits)) files.set(npc.kind, digest(JSON.stringify(npc.baseTraits)));
      seen.add(npc.baseTraits);
    }
    return files;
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
    const mind = this.of(npc);
    if (mind && this.asleepSince === undefined) this.rouse(mind);
  }

  private rouse(mind: Mind): void {
    mind.isAwake = true;
    mind.reconsider();
  }
}
