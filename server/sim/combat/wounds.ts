import type { Creature, Identity } from "../body/creature.js";
import type { Population } from "../body/population.js";
import { FULL } from "../body/vital.js";
import type { EventFields } from "../kernel/events.js";
import type { Kernel } from "../kernel/kernel.js";
import { Signal } from "../kernel/signal.js";
import type { Fights } from "./fights.js";
import type { Stats } from "./stats.js";

interface Share {
  name: string;
  damage: number;
}

export interface Death {
  victim: Creature;
  killer: Creature;
  /** The damage that each player did to an NPC since it was last whole. It is empty for a player. */
  hurtBy: ReadonlyMap<Identity, Share>;
}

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
  inflict(attacker: Creature, defender: Creature, hit: Omit<EventFields["hit"], "target">): void {
    const isBetweenPlayers = attacker.isPlayer && defender.isPlayer && attacker !== defender;
    if (!defender.isVulnerable || isBetweenPlayers) return;
    const { stats, kernel } = this;
    const hardiness = defender.traits.toughness * stats.factor(defender, "constitution");
    const exact = (hit.damage * stats.susceptibility(defender, hit.damageType)) / hardiness;
    const damage = exact > 0 ? Math.max(0.1, inTenths(exact)) : 0;
    const before = defender.health.at(kernel.now);
    if (before >= FULL) this.forgive(defender);
    if (attacker.isPlayer && !defender.isPlayer && damage > 0) {
      const shares = this.hurtBy.get(defender) ?? new Map<Identity, Share>();
      const done = (shares.get(attacker.identity)?.damage ?? 0) + Math.min(damage, before);
      this.hurtBy.set(defender, shares.set(attacker.identity, { name: attacker.id, damage: done }));
    }
    defender.health.set(before - damage, kernel.now);
    // Tenths do not add up exactly. It is marked dead before anyone hears, so nothing that they do can kill it again.
    defender.dead = before - damage < 1e-6;
    const isFatal = defender.dead;
    kernel.events.emit("hit", attacker, { target: defender.id, ...hit, damage });
    if (isFatal) {
      kernel.events.emit("died", defender, { by: attacker.id });
      this.died.emit({ victim: defender, killer: attacker, hurtBy: this.hurtBy.get(defender) ?? new Map() });
      this.population.markDead(defender);
    } else {
      this.fights.addThreat(defender, attacker, damage);
      this.hurt.emit({ victim: defender, attacker, before, after: before - damage });
      this.population.changed.emit(defender);
    }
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

  /** Nobody has hurt a creature that is whole again. */
  forgive(creature: Creature): void {
    this.hurtBy.delete(creature);
  }
}
