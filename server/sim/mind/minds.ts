import type { Creature, Traits } from "../body/creature.js";
import { Signal } from "../kernel/signal.js";
import { tilesApart } from "../space/geometry.js";
import { BUILT_IN } from "./built-in.js";
import { LEADER_RANGE } from "./company.js";
import { compileDecision, withDecisions } from "./custom-decision.js";
import { SUPPORT_RANGE } from "./fight.js";
import { routeOf } from "./homing.js";
import { type Decision, Mind } from "./mind.js";
import type { Surroundings } from "./surroundings.js";
import { isInHomeArea, wanderRange } from "./wander.js";

/** The mind of every NPC in a zone. */
export class Minds {
  /** An NPC has begun or ceased to act on an urge. */
  readonly urged = new Signal<Creature>();
  private readonly minds = new Map<Creature, Mind>();
  /** NPCs of one kind share their decisions until a game changes them. */
  private readonly compiled = new WeakMap<Traits["decisions"], readonly Decision[]>();
  private readonly followedKinds = new Set<string | undefined>();
  private asleepSince?: number = 0;

  constructor(private readonly surroundings: Surroundings) {
    const { population, walks, pursuits, fights, space } = surroundings;
    population.created.on((npc) => this.minds.set(npc, new Mind(npc, surroundings, this.decisionsOf(npc.traits))));
    population.arrived.on((npc) => this.welcome(npc));
    population.gone.on((creature) => {
      const mind = this.minds.get(creature);
      mind?.sleep();
      mind?.replaceOrder(undefined);
      const scriptOrder = mind?.scriptOrder;
      if (scriptOrder) mind.scriptOrder = undefined;
      scriptOrder?.onDropped?.();
      this.minds.delete(creature);
      pursuits.reviewAllOf(creature);
    });
    population.changed.on((npc) => npc.isPlayer || this.minds.get(npc)?.reconsider());
    surroundings.spawner.reassigned.on((npc) => this.minds.get(npc)?.finish());
    // A healer hangs back only while an ally fights.
    fights.aimed.on((ally) => {
      for (const npc of space.npcs.near(ally, SUPPORT_RANGE)) {
        const isConcerned = npc.traits.keepRange && npc !== ally && npc.isHeldBy("battle") && npc.isAllyOf(ally);
        if (isConcerned) this.minds.get(npc)?.reconsider();
      }
    });
    walks.shoved.on((npc) => this.minds.get(npc)?.reconsider());
  }

  of(npc: Creature): Mind | undefined {
    return this.minds.get(npc);
  }

  /** The name of what an NPC is doing. */
  activityOf(npc: Creature): string {
    return this.minds.get(npc)?.decision?.name ?? "idle";
  }

  /** Whether an NPC has business far from its spawn tile. */
  roams(npc: Creature): boolean {
    const isWide = wanderRange(npc) > npc.traits.leash / 2;
    const isAbroad = npc.lastingId !== undefined || npc.traits.isGuard;
    const mind = this.minds.get(npc);
    const business = npc.traits.follows ?? routeOf(npc, this.surroundings) ?? mind?.order ?? mind?.scriptOrder;
    return isWide || isAbroad || business !== undefined;
  }

  /** Fights end, with the orders that could start them again, so that the fighters reset. A script's order stands. */
  sleep(): void {
    const { kernel, fights } = this.surroundings;
    this.asleepSince = kernel.now;
    this.suspend();
    if (fights.isPeaceful) return;
    const fighters = [...this.minds.values()].filter(({ npc }) => npc.isHeldBy("battle"));
    for (const mind of fighters) {
      mind.replaceOrder(undefined);
      fights.withdraw(mind.npc);
    }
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
    this.followedKinds.add(npc.traits.follows);
    if (differs("decisions")) mind.decisions = this.decisionsOf(npc.traits);
    if (differs("decisions") || BUILT_IN.some(({ dependsOn }) => dependsOn?.some(differs))) mind.finish();
  }

  /** Those who had time to walk home are found there. */
  wake(): void {
    const { kernel, population, leashes } = this.surroundings;
    const secondsSlept = (kernel.now - (this.asleepSince ?? kernel.now)) / 1000;
    for (const { npc, scriptOrder } of this.minds.values()) {
      const isDetained = scriptOrder !== undefined || leashes.resets.waitOf(npc) > 0;
      const isAway = npc.retreating || !(isDetained || isInHomeArea(npc) || routeOf(npc, this.surroundings));
      if (!isAway || secondsSlept * npc.speed < 2 * tilesApart(npc, npc.home)) continue;
      population.teleport(npc, npc.home.tile);
      if (npc.retreating) leashes.resets.reset(npc);
    }
    this.asleepSince = undefined;
    this.resume();
  }

  private welcome(npc: Creature): void {
    const mind = this.minds.get(npc);
    if (!mind) return;
    this.followedKinds.add(npc.traits.follows);
    if (this.asleepSince !== undefined) return;
    this.rouse(mind);
    if (!this.followedKinds.has(npc.kind)) return;
    for (const other of this.surroundings.space.npcs.near(npc, LEADER_RANGE)) {
      if (other.traits.follows === npc.kind) this.minds.get(other)?.reconsider();
    }
  }

  private rouse(mind: Mind): void {
    mind.isAwake = true;
    mind.reconsider();
  }

  private decisionsOf({ decisions }: Traits): readonly Decision[] {
    if (!this.compiled.has(decisions)) this.compiled.set(decisions, withDecisions(decisions.map(compileDecision)));
    return this.compiled.get(decisions)!;
  }
}
