import type { Creature, Identity } from "../body/creature.js";
import type { Population } from "../body/population.js";
import { FULL } from "../body/vital.js";
import type { EventFields } from "../kernel/events.js";
import type { Kernel } from "../kernel/kernel.js";
import { Signal } from "../kernel/signal.js";
import type { Fights } from "./fights.js";
import type { Stats } from "./stats.js";

export interface Share {
  name: string;
  damage: number;
}

export interface Death {
  victim: Creature;
  killer: Creature;
  /** The damage that each player did to an NPC since it was last whole. It is empty for a player. */
  hurtBy: ReadonlyMap<Identity, Share>;
}

type Hit = Omit<EventFields["hit"], "target">;

const inTenths = (amount: number) => Math.round(amount * 10) / 10;

/** The one way in which health is lost or given, and so the one way to die. */
export class Wounds {
  /** Someone was hurt, and lives. */
  readonly hurt = new Signal<{ victim: Creature; attacker: Creature; before: number; after: number }>();
  readonly died = new Signal<Death>();
  /** Outlasts a fight, so that a player who steps away or reconnects keeps their share. */
  private readonly hurtBy = new WeakMap<Creature, Map<Identity, Share>>();

  constructor(
    private readonly kernel: Kernel,
    private readonly population: Population,
    private readonly fights: Fights,
    private readonly stats: Stats,
  ) {}

  /** `hit.damage` is before the defender's resistance, constitution and toughness. */
  inflict(attacker: Creature, defender: Creature, hit: Hit): void {
    const { stats } = this;
    const hardiness = defender.traits.toughness * stats.factor(defender, "constitution");
    const exact = (hit.damage * stats.susceptibility(defender, hit.damageType)) / hardiness;
    this.inflictExactly(attacker, defender, { ...hit, damage: exact > 0 ? Math.max(0.1, inTenths(exact)) : 0 });
  }

  /** `hit.damage` is the health that is lost, out of 100. */
  inflictExactly(attacker: Creature, defender: Creature, hit: Hit): void {
    const isBetweenPlayers = attacker.isPlayer && defender.isPlayer && attacker !== defender;
    if (!defender.isVulnerable || isBetweenPlayers) return;
    const { kernel } = this;
    const { damage } = hit;
    const before = defender.health.at(kernel.now);
    const after = defender.hosting?.keepsHealth ? before : before - damage;
    if (before >= FULL) this.forgive(defender);
    if (attacker.isPlayer && !defender.isPlayer && damage > 0) {
      const shares = this.hurtBy.get(defender) ?? new Map<Identity, Share>();
      const done = (shares.get(attacker.identity)?.damage ?? 0) + Math.min(damage, before);
      this.hurtBy.set(defender, shares.set(attacker.identity, { name: attacker.name, damage: done }));
    }
    defender.health.set(after, kernel.now);
    // Tenths do not add up exactly. It is marked dead before anyone hears, so nothing that they do can kill it again.
    const isFatal = after < 1e-6;
    defender.dead = isFatal;
    kernel.events.emit("hit", attacker, { target: defender.id, ...hit });
    if (isFatal) this.slay(attacker, defender);
    else {
      this.fights.addThreat(defender, attacker, damage);
      this.hurt.emit({ victim: defender, attacker, before, after });
      this.population.changed.emit(defender);
    }
  }

  /** For the living only. */
  slay(killer: Creature, victim: Creature): void {
    victim.dead = true;
    this.kernel.events.emit("died", victim, { by: killer.id });
    this.died.emit({ victim, killer, hurtBy: this.hurtBy.get(victim) ?? new Map() });
    this.population.markDead(victim);
  }

  /** The patient's enemies hold half of it against the healer. */
  heal(healer: Creature, patient: Creature, points: number): void {
    if (patient.dead) return;
    const { now, events } = this.kernel;
    const before = patient.health.at(now);
    patient.health.set(before + points, now);
    const amount = inTenths(patient.health.at(now) - before);
    events.emit("healed", healer, { target: patient.id, amount });
    for (const enemy of this.fights.enemiesOf(patient)) {
      if (enemy === healer || !healer.isVulnerable || healer.isHidden) continue;
      if (enemy.isAutonomous) this.fights.engage(enemy, healer);
      this.fights.addThreat(enemy, healer, amount / 2);
    }
    this.population.changed.emit(patient);
  }

  /** Who has hurt an NPC, to be given to `restoreShares` when it is made again. */
  sharesIn(npc: Creature): [Identity, Share][] {
    return [...(this.hurtBy.get(npc) ?? [])];
  }

  restoreShares(npc: Creature, shares: readonly [Identity, Share][] = []): void {
    this.hurtBy.set(npc, new Map(shares));
  }

  /** Nobody has hurt a creature that is whole again. */
  forgive(creature: Creature): void {
    this.hurtBy.delete(creature);
  }
}
