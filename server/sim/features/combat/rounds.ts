import { z } from "zod";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { keep, type Savable, savable } from "../../core/saving.js";
import { Alarm, type Timer } from "../../core/scheduler.js";
import { Signal } from "../../core/signal.js";
import { part } from "../../core/vocabulary.js";
import type { Clash } from "./fights.js";
import type { Swing } from "./windups.js";

/** How soon someone who is stunned, or waiting for an ability, tries again. */
const RETRY_MS = 500;
/** How soon someone tries again whose target is on a tile in reach. A move within a tile is not announced. */
const NEARLY_MS = 100;
/** The least time from one blow to the next wind-up, in which an NPC can turn to flee. */
const RECOVERY_MS = 100;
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

export const roundKeys = {
  round: roundRules.round.unwrap().optional().describe("The seconds between its blows, in place of the rule."),
  roundSpread: roundRules.roundSpread
    .unwrap()
    .optional()
    .describe("How much longer that may be. It is 0 if it has its own `round`, and otherwise the rule."),
  windup: z
    .number()
    .min(0)
    .max(10)
    .optional()
    .describe("For this many seconds of its round it stands still before a blow, which can be dodged or interrupted."),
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
  /** Someone's target is on a tile in reach, and too far across it. */
  readonly fellShort = new Signal<Clash>();
  /** A host's say on whether a blow in reach hits. Without an answer, it is rolled for. */
  judge?: (attacker: Creature, defender: Creature) => boolean | undefined;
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

  constructor(
    private readonly zone: Needs<"combat", "fights" | "stats" | "damage" | "advancement" | "windups" | "weaponReach">,
  ) {
    const { fights, space, boons, windups, weaponReach } = zone;
    windups.finished.on((swing) => this.land(swing));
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
      if (target && !weaponReach.covers(defender, target) && weaponReach.covers(defender, attacker))
        fights.aim(defender, attacker);
    });
    zone.walks.wakeUps.noticeChecks.push((player) => fights.targetOf(player) !== undefined);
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
    const { fights, kernel, windups, weaponReach } = this.zone;
    this.quitters.add(player);
    const swinging = fights.enemiesOf(player).filter((npc) => windups.targetOf(npc) === player);
    for (const npc of swinging) if (windups.has(npc)) windups.finish(npc);
    for (const npc of fights.attackersOf(player)) {
      if (swinging.includes(npc) || npc.isStunned) continue;
      if (!fights.areEnemies(npc, player) || !weaponReach.covers(npc, player)) continue;
      this.endTurn(npc, Math.max(kernel.now, npc.nextBlowAt));
      this.strike(npc, player);
    }
  }

  /** Whether a player is leaving the game of their own accord. */
  hasQuit(player: Creature): boolean {
    return this.quitters.has(player);
  }

  /** A further sentence for `why`, on how an NPC strikes. It is empty for one that goes by the rules. */
  describe(npc: Creature): string {
    const { round, roundSpread, windup, range } = npc.traits;
    if (round === undefined && roundSpread === undefined && !windup && range === 1) return "";
    const least = windup ? windup + RECOVERY_MS / 1000 : 0;
    const seconds = [...new Set(this.roundOf(npc).map((each) => +Math.max(each, least).toFixed(2)))].join(" to ");
    const tiles = this.zone.stats.weapon(npc).range;
    const after = windup ? `, after a wind-up of ${windup} s` : "";
    return ` It strikes every ${seconds} s from ${tiles} ${tiles === 1 ? "tile" : "tiles"}${after}.`;
  }

  takeTurn(creature: Creature): void {
    const { fights, windups, weaponReach } = this.zone;
    // The end of a wind-up makes its turn ready again.
    if (windups.has(creature)) return;
    const target = fights.targetOf(creature)!;
    const isInReach = weaponReach.covers(creature, target);
    const canSwing = isInReach && !(creature.traits.windup && this.isUnderWay(creature));
    if (creature.isStunned) this.ready(creature, RETRY_MS);
    else if (canSwing && this.owed.get(creature) === target.id) {
      this.owed.delete(creature);
      this.endTurn(creature);
      this.swing({ npc: creature, target, isFree: true });
    } else {
      const options = (creature.isAutonomous && this.tactics?.optionsFor(creature, target)) || [];
      // Out of reach, the turn stays ready, and the next step of either party tries again.
      if (canSwing || options.length > 0) {
        this.owed.delete(creature);
        this.endTurn(creature);
        this.taken.emit({ attacker: creature, defender: target });
        if (!this.tactics?.tryInOrder(creature, options) && canSwing)
          this.swing({ npc: creature, target, isFree: false });
      } else if (weaponReach.coversTile(creature, target)) {
        if (!isInReach && !this.isUnderWay(creature)) this.fellShort.emit({ attacker: creature, defender: target });
        this.ready(creature, NEARLY_MS);
      } else if (this.tactics?.knowsAny(creature)) this.ready(creature, RETRY_MS);
    }
  }

  private isUnderWay({ walk, readyAt }: Creature): boolean {
    return this.zone.kernel.now < readyAt || (walk !== undefined && walk.taken < walk.path.length);
  }

  /** The shortest and the longest, in seconds. */
  private roundOf({ traits }: Creature): [number, number] {
    const { rules } = this.zone;
    const { round = rules.round, roundSpread = traits.round === undefined ? rules.roundSpread : 0 } = traits;
    return [round, round + roundSpread];
  }

  private endTurn(creature: Creature, from = this.zone.kernel.now): void {
    const { now, random } = this.zone.kernel;
    this.lastTurnAt.set(creature, now);
    creature.nextBlowAt = from + random.between(...this.roundOf(creature)) * 1000;
    this.ready(creature);
  }

  private swing(swing: Swing): void {
    const { windup } = swing.npc.traits;
    if (windup) this.zone.windups.begin(swing, windup);
    else this.deal(swing);
  }

  private land(swing: Swing): void {
    const { npc, target } = swing;
    if (npc.nextBlowAt < this.zone.kernel.now + RECOVERY_MS) {
      npc.nextBlowAt = this.zone.kernel.now + RECOVERY_MS;
      this.turns.get(npc)?.cancel();
    }
    if (this.zone.weaponReach.covers(npc, target)) this.deal(swing);
    else this.zone.kernel.events.emit("missed", npc, { target: target.id });
  }

  private deal({ npc, target, isFree }: Swing): void {
    if (!isFree) this.strike(npc, target);
    else for (let strike = 0; strike < this.zone.rules.freeStrikes; strike++) this.strike(npc, target, true);
  }

  private strike(attacker: Creature, defender: Creature, free?: true): void {
    const { kernel, fights, stats, damage, advancement } = this.zone;
    const { random } = kernel;
    if (!defender.isVulnerable || attacker.dead) return;
    fights.clash(attacker, defender);
    const verdict = this.judge?.(attacker, defender);
    // The game may have parried, and killed it.
    if (attacker.dead) return;
    const chance = stats.hitChance(
      stats.contestScore(attacker, "melee", "dexterity"),
      stats.contestScore(defender, "defense", "dexterity"),
    );
    advancement.train(attacker, "melee");
    advancement.train(defender, "defense");
    if (!(verdict ?? random.chance(chance))) {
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
