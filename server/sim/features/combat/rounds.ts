import { z } from "zod";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { keep, type Savable, savable } from "../../core/saving.js";
import { Alarm, type Timer } from "../../core/scheduler.js";
import { Signal } from "../../core/signal.js";
import { part } from "../../core/vocabulary.js";
import type { Clash } from "./fights.js";

/** How soon someone who is stunned, or waiting for an ability, tries again. */
const RETRY_MS = 500;
/** A meeting sooner than this after an NPC's last turn is still the same fight. */
const SAME_FIGHT_MS = 10_000;
const NO_PART = { name: "body", vitalness: 1 };

const factor = z.number().min(0).max(100);

export const roundRules = {
  round: z.number().min(0.1).max(60).default(2).describe("The shortest time between a creature's blows."),
  roundSpread: z.number().min(0).max(60).default(1.5).describe("How much longer a round may be."),
  freeStrikes: z
    .int()
    .min(1)
    .max(10)
    .default(2)
    .describe("How often an NPC strikes first at someone whom it remembers."),
  vitalness: z
    .tuple([part("1", factor), part("2", factor), part("3", factor)])
    .default([1, 1.25, 1.5])
    .describe("What a blow is multiplied by on a part of each vitalness: `[1, 1.25, 1.5]`, unless given."),
};

export interface RoundTactics<Option = unknown> {
  knowsAny(npc: Creature): boolean;
  optionsFor(npc: Creature, enemy: Creature): Option[];
  /** Says whether one went off. */
  tryInOrder(npc: Creature, options: readonly Option[]): boolean;
}

const turnOf = savable(
  "turn",
  ({ rounds }: { rounds: Rounds }, creature: Creature) =>
    () =>
      rounds.takeTurn(creature),
);

/** Gives everyone who has a target their turns. Moving into reach is up to each of them. */
export class Rounds {
  /** Someone has had a turn. */
  readonly taken = new Signal<Clash>();
  /** How NPCs choose something other than a blow. Without it, they only strike. */
  tactics?: RoundTactics;
  private readonly turns = new Map<Creature, Timer>();
  /** Who owes whom free strikes. */
  private readonly owed = new WeakMap<Creature, string>();
  private readonly lastTurnAt = new WeakMap<Creature, number>();
  private readonly quitters = new WeakSet<Creature>();
  readonly saved: Savable = keep({ turns: this.turns, owed: this.owed, lastTurnAt: this.lastTurnAt }, () =>
    this.zone.population.everyone(),
  );

  constructor(private readonly zone: Needs<"combat", "fights" | "stats" | "damage" | "advancement">) {
    const { fights, space, boons } = zone;
    fights.aimed.on((creature) => {
      this.turns.get(creature)?.cancel();
      this.turns.delete(creature);
      if (fights.targetOf(creature) && !creature.hosting?.keepsHealth)
        this.turns.set(creature, new Alarm(turnOf({ rounds: this }, creature)));
      else this.owed.delete(creature);
      this.ready(creature);
    });
    fights.engaged.on(({ attacker, defender }) => {
      boons.reveal(attacker);
      boons.reveal(defender);
    });
    // Someone who stands and is struck turns from a target that they cannot reach.
    fights.clashed.on(({ attacker, defender }) => {
      const target = !defender.isAutonomous && !defender.walk && fights.targetOf(defender);
      if (target && !this.isInReach(defender, target) && this.isInReach(defender, attacker))
        fights.aim(defender, attacker);
    });
    space.moved.on((creature) => {
      if (fights.isPeaceful) return;
      this.ready(creature);
      for (const attacker of fights.attackersOf(creature)) this.ready(attacker);
    });
    // A new weapon may reach further.
    zone.population.changed.on((creature) => this.ready(creature));
  }

  /** They come as soon as the enemy is in reach, before the NPC's first round. */
  oweFreeStrikes(npc: Creature, enemy: Creature): void {
    const rested = this.zone.kernel.now - (this.lastTurnAt.get(npc) ?? Number.NEGATIVE_INFINITY);
    if (rested >= SAME_FIGHT_MS) this.owed.set(npc, enemy.id);
  }

  /** Each enemy that has a player in reach takes its next blow now. It has no more blows for that. */
  strikeAsTheyLeave(player: Creature): void {
    const { fights, kernel } = this.zone;
    this.quitters.add(player);
    for (const npc of fights.attackersOf(player)) {
      if (npc.isStunned || !fights.areEnemies(npc, player) || !this.isInReach(npc, player)) continue;
      this.endTurn(npc, Math.max(kernel.now, npc.nextBlowAt));
      this.strike(npc, player);
    }
  }

  /** Whether a player is leaving the game of their own accord. */
  hasQuit(player: Creature): boolean {
    return this.quitters.has(player);
  }

  takeTurn(creature: Creature): void {
    const target = this.zone.fights.targetOf(creature)!;
    const isInReach = this.isInReach(creature, target);
    if (creature.isStunned) this.ready(creature, RETRY_MS);
    else if (isInReach && this.owed.get(creature) === target.id) {
      this.owed.delete(creature);
      this.endTurn(creature);
      for (let strike = 0; strike < this.zone.rules.freeStrikes; strike++) this.strike(creature, target, true);
    } else {
      const options = (creature.isAutonomous && this.tactics?.optionsFor(creature, target)) || [];
      // Out of reach, the turn stays ready, and the next step of either party tries again.
      if (isInReach || options.length > 0) {
        this.owed.delete(creature);
        this.endTurn(creature);
        this.taken.emit({ attacker: creature, defender: target });
        if (!this.tactics?.tryInOrder(creature, options) && isInReach) this.strike(creature, target);
      } else if (this.tactics?.knowsAny(creature)) this.ready(creature, RETRY_MS);
    }
  }

  private isInReach(creature: Creature, target: Creature): boolean {
    const { space, stats } = this.zone;
    return space.terrain.isInReach(creature, target, stats.weapon(creature).range);
  }

  private endTurn(creature: Creature, from = this.zone.kernel.now): void {
    const { now, random } = this.zone.kernel;
    const { round, roundSpread } = this.zone.rules;
    this.lastTurnAt.set(creature, now);
    creature.nextBlowAt = from + random.between(round, round + roundSpread) * 1000;
    this.ready(creature);
  }

  private strike(attacker: Creature, defender: Creature, free?: true): void {
    const { kernel, fights, stats, damage, advancement } = this.zone;
    const { random } = kernel;
    if (!defender.isVulnerable) return;
    fights.clash(attacker, defender);
    const chance = stats.hitChance(
      stats.contestScore(attacker, "melee", "dexterity"),
      stats.contestScore(defender, "defense", "dexterity"),
    );
    advancement.train(attacker, "melee");
    advancement.train(defender, "defense");
    if (!random.chance(chance)) {
      kernel.events.emit("missed", attacker, { target: defender.id, ...(free && { free }) });
      return;
    }
    const weapon = stats.weapon(attacker);
    const part = random.weighted(defender.race.bodyParts, ({ size }) => size) ?? NO_PART;
    const roll = random.between(weapon.damage / 2, weapon.damage) * stats.factor(attacker, "strength");
    const points =
      roll * this.zone.rules.vitalness[part.vitalness - 1]! * (1 - stats.armour(defender, part.name) / 100);
    const hit = { damage: points, damageType: weapon.type, part: part.name, weapon: weapon.name };
    damage.inflict(attacker, defender, { ...hit, ...(free && { free }) });
  }

  private ready(creature: Creature, delay = 0): void {
    const turn = this.turns.get(creature);
    if (!turn || turn.isPending) return;
    const { scheduler, now } = this.zone.kernel;
    scheduler.schedule(turn, Math.max(creature.nextBlowAt, creature.readyAt, now + delay));
  }
}
