import type { Creature } from "../body/creature.js";
import type { Population } from "../body/population.js";
import type { Kernel } from "../kernel/kernel.js";
import { Alarm, type Timer } from "../kernel/scheduler.js";
import { Signal } from "../kernel/signal.js";
import type { Space } from "../space/space.js";
import { type CombatRules, rollBlow } from "./blow.js";

export const MELEE_REACH = 1;
/** How long it takes someone who is set upon to strike back. */
const SURPRISE_MS = 600;

interface Fighter {
  readonly creature: Creature;
  /** The id of each enemy, and the damage that they have done. Each of them lists this fighter too. */
  readonly threat: Map<string, number>;
  /** The ids of those whose target this is, though they may not have struck yet. */
  readonly attackers: Set<string>;
  readonly round: Timer;
  target?: string;
  lastBlowAt: number;
}

export interface Death {
  victim: Creature;
  killer: Creature;
  /** The ids of the players who hurt the victim. */
  hurtBy: ReadonlySet<string>;
}

/** Who fights whom: rounds, threat and death. Moving into reach is up to each fighter. */
export class Combat {
  readonly died = new Signal<Death>();
  private readonly fighters = new Map<string, Fighter>();
  /** Outlasts a fight, so that a player who steps away or reconnects keeps their right to the loot. */
  private readonly hurtBy = new WeakMap<Creature, Set<string>>();
  private readonly kernel: Kernel;

  constructor(
    private readonly space: Space<Creature>,
    private readonly population: Population,
    private readonly rules: CombatRules,
  ) {
    this.kernel = space.kernel;
    population.gone.on((creature) => this.withdraw(creature));
    space.moved.on((creature) => {
      const fighter = this.fighters.size > 0 && this.fighters.get(creature.id);
      if (!fighter) return;
      this.readyRound(fighter);
      for (const id of fighter.attackers) this.readyRound(this.fighters.get(id)!);
    });
  }

  targetOf(creature: Creature): Creature | undefined {
    const id = this.fighters.get(creature.id)?.target;
    return id === undefined ? undefined : this.population.get(id);
  }

  /** When a creature last struck or was struck at, or else when its fight began. */
  lastBlowAt(creature: Creature): number {
    return this.fighters.get(creature.id)?.lastBlowAt ?? this.kernel.now;
  }

  /** Chooses whom to strike when they are in reach, or nobody. The target knows nothing of it until the first blow. */
  aim(creature: Creature, target: Creature | undefined): void {
    const fighter = this.fighter(creature);
    if (fighter.target !== target?.id) {
      const previous = fighter.target === undefined ? undefined : this.fighters.get(fighter.target)!;
      fighter.target = target?.id;
      fighter.round.cancel();
      previous?.attackers.delete(creature.id);
      if (previous) this.dismissIfIdle(previous);
      if (target) this.fighter(target).attackers.add(creature.id);
      this.readyRound(fighter);
      this.population.changed.emit(creature);
    }
    this.dismissIfIdle(fighter);
  }

  /** Starts a fight, unless these two are in one already. Each places a hold on the other. */
  engage(attacker: Creature, defender: Creature): void {
    if (this.fighters.get(attacker.id)?.threat.has(defender.id)) return;
    this.kernel.events.emit("engaged", attacker, { target: defender.id });
    if (!defender.isHeldBy("battle")) {
      defender.nextBlowAt = Math.max(defender.nextBlowAt, this.kernel.now + SURPRISE_MS);
    }
    const sides = [
      [attacker, defender],
      [defender, attacker],
    ] as const;
    for (const [creature, enemy] of sides) {
      const fighter = this.fighter(creature);
      fighter.threat.set(enemy.id, 0);
      fighter.lastBlowAt = this.kernel.now;
      creature.health.setRate(0, this.kernel.now);
    }
    for (const [creature, enemy] of sides) {
      this.retarget(creature);
      this.population.hold(creature, { kind: "battle", owner: enemy.id });
    }
  }

  /** Takes a creature out of every fight. */
  withdraw(creature: Creature): void {
    const fighter = this.fighters.get(creature.id);
    if (!fighter) return;
    const enemies = [...fighter.threat.keys()].map((id) => this.fighters.get(id)!);
    const attackers = [...fighter.attackers].map((id) => this.fighters.get(id)!.creature);
    fighter.threat.clear();
    for (const enemy of enemies) enemy.threat.delete(creature.id);
    for (const attacker of attackers) this.aim(attacker, this.greatestThreatTo(attacker));
    this.aim(creature, undefined);
    for (const enemy of enemies) {
      this.dismissIfIdle(enemy);
      this.endHold(creature, enemy.creature);
      this.endHold(enemy.creature, creature);
    }
  }

  /** Nobody has hurt a creature that is whole again. */
  forgive(creature: Creature): void {
    this.hurtBy.delete(creature);
  }

  private fightRound({ creature, target }: Fighter): void {
    const defender = this.population.get(target!)!;
    // Out of reach, the blow stays ready, and the next step of either party tries again.
    if (!this.space.terrain.isInReach(creature, defender, MELEE_REACH)) return;
    const { round, roundSpread } = this.rules;
    creature.nextBlowAt = this.kernel.now + this.kernel.random.between(round, round + roundSpread) * 1000;
    this.readyRound(this.fighter(creature));
    this.strike(creature, defender);
  }

  private strike(attacker: Creature, defender: Creature): void {
    const { now, events, random } = this.kernel;
    this.engage(attacker, defender);
    const { threat } = Object.assign(this.fighter(defender), { lastBlowAt: now });
    this.fighter(attacker).lastBlowAt = now;
    const blow = rollBlow(attacker, defender, this.rules, random);
    if (!blow) {
      events.emit("missed", attacker, { target: defender.id });
      return;
    }
    events.emit("hit", attacker, { target: defender.id, ...blow, weapon: attacker.traits.weaponName });
    threat.set(attacker.id, threat.get(attacker.id)! + blow.damage);
    const hurtBy = this.hurtBy.get(defender) ?? new Set();
    if (attacker.isPlayer) this.hurtBy.set(defender, hurtBy.add(attacker.id));
    defender.health.set(defender.health.at(now) - blow.damage, now);
    // Tenths do not add up exactly.
    if (defender.health.at(now) > 1e-6) {
      this.retarget(defender);
      this.population.changed.emit(defender);
      return;
    }
    events.emit("died", defender, { by: attacker.id });
    this.died.emit({ victim: defender, killer: attacker, hurtBy });
    this.population.markDead(defender);
  }

  /** An NPC turns to whoever has most threat. A player keeps the target they chose, and otherwise strikes back. */
  private retarget(creature: Creature): void {
    if (!creature.isPlayer || !this.targetOf(creature)) this.aim(creature, this.greatestThreatTo(creature));
  }

  private greatestThreatTo(creature: Creature): Creature | undefined {
    let greatest: [string, number] | undefined;
    for (const entry of this.fighter(creature).threat) if (!greatest || entry[1] > greatest[1]) greatest = entry;
    return greatest && this.population.get(greatest[0]);
  }

  private readyRound({ creature, round, target }: Fighter): void {
    if (target === undefined || round.isPending) return;
    this.kernel.scheduler.schedule(round, Math.max(creature.nextBlowAt, creature.readyAt));
  }

  private endHold(creature: Creature, enemy: Creature): void {
    if (!creature.dead && !this.fighters.get(creature.id)?.threat.size) {
      creature.health.setRate(creature.restingRate, this.kernel.now);
    }
    this.population.release(creature, { kind: "battle", owner: enemy.id });
  }

  private fighter(creature: Creature): Fighter {
    const known = this.fighters.get(creature.id);
    if (known) return known;
    const round = new Alarm(() => this.fightRound(fighter));
    const fighter: Fighter = { creature, threat: new Map(), attackers: new Set(), round, lastBlowAt: this.kernel.now };
    this.fighters.set(creature.id, fighter);
    return fighter;
  }

  private dismissIfIdle(fighter: Fighter): void {
    const isIdle = fighter.target === undefined && fighter.threat.size + fighter.attackers.size === 0;
    if (isIdle && this.fighters.get(fighter.creature.id) === fighter) this.fighters.delete(fighter.creature.id);
  }
}
