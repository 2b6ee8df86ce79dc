import type { Creature, Identity } from "../../core/creatures/creature.js";
import type { Population } from "../../core/creatures/population.js";
import { FULL } from "../../core/creatures/sheet.js";
import type { EventFields } from "../../core/events.js";
import type { Kernel } from "../../core/kernel.js";
import { keep, type Savable } from "../../core/saving.js";
import { Signal } from "../../core/signal.js";
import type { Fights } from "./fights.js";
import type { Stats } from "./stats.js";

export interface Share {
  name: string;
  /** Their followers' too. */
  damage: number;
  /** What else they did in the fight, in points of damage. */
  help?: number;
}

export interface Death {
  victim: Creature;
  killer: Creature;
  /** The player who killed it, or whose follower, pet or trap did. They may have left. */
  owner?: Creature;
  /** Each player who hurt an NPC since it was last whole, or helped those who did. It is empty for a player. */
  hurtBy: ReadonlyMap<Identity, Share>;
}

type Hit = Omit<EventFields["hit"], "target">;

/** No amount of help counts for more than this much damage, so drawing a fight out earns nothing. */
const MAX_HELP = FULL / 2;

/** The weight of a player's share of a kill. */
export const weightOf = ({ damage, help = 0 }: Share) => Math.max(damage, Math.min(help, MAX_HELP));

const inTenths = (amount: number) => Math.round(amount * 10) / 10;

/** The one way in which health is lost or given, and so the one way to die. */
export class Damage {
  /** Someone was hurt, and lives. */
  readonly hurt = new Signal<{ victim: Creature; attacker: Creature; before: number; after: number }>();
  /** A player's pet or trap is about to hurt an NPC. */
  readonly blamed = new Signal<{ owner: Creature; victim: Creature }>();
  readonly died = new Signal<Death>();
  /** Outlasts a fight, so that a player who steps away or reconnects keeps their share. */
  private readonly hurtBy = new WeakMap<Creature, Map<Identity, Share>>();
  private readonly uncredited = new WeakSet<Creature>();
  readonly saved: Savable = keep({ hurtBy: this.hurtBy, uncredited: this.uncredited }, () =>
    this.population.everyone(),
  );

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

  /**
   * `hit.damage` is the health that is lost, out of 100. With an `owner`, who may have left, the attacker is that
   * player's pet, or for their trap is the defender itself.
   */
  inflictExactly(attacker: Creature, defender: Creature, hit: Hit, owner?: Creature): void {
    const isBetweenPlayers = attacker.isPlayer && defender.isPlayer && attacker !== defender;
    if (!defender.isVulnerable || isBetweenPlayers) return;
    const { kernel } = this;
    const { damage } = hit;
    const before = defender.health.at(kernel.now);
    const after = defender.hosting?.keepsHealth ? before : before - damage;
    if (before >= FULL) this.forgetDamage(defender);
    if (damage > 0) {
      const share = this.shareOf(owner ?? attacker, defender);
      if (share) share.damage += Math.min(damage, before);
      if (owner) this.blamed.emit({ owner, victim: defender });
      this.creditHelp(defender, attacker, Math.min(damage, before) / 2);
    }
    defender.health.set(after, kernel.now);
    // Tenths do not add up exactly. It is marked dead before anyone hears, so nothing that they do can kill it again.
    const isFatal = after < 1e-6;
    defender.dead = isFatal;
    kernel.events.emit("hit", attacker, { target: defender.id, ...hit });
    if (isFatal) this.slay(attacker === defender && owner?.present ? owner : attacker, defender, owner);
    else {
      this.fights.addThreat(defender, attacker, damage);
      this.hurt.emit({ victim: defender, attacker, before, after });
      this.population.changed.emit(defender);
    }
  }

  /** For the living only. */
  slay(killer: Creature, victim: Creature, owner = killer === victim ? undefined : this.playerBehind(killer)): void {
    victim.dead = true;
    this.kernel.events.emit("died", victim, { by: killer.id });
    const shares = this.sharesIn(victim);
    // Being struck by a monster that the guards then kill is no help to anyone.
    const isEarned = !this.uncredited.has(victim) && shares.some(([, { damage }]) => damage > 0);
    this.died.emit({ victim, killer, owner, hurtBy: new Map(isEarned ? shares : []) });
    this.population.markDead(victim);
  }

  /** The healer gains half the amount as threat with the patient's enemies. */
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
      if (healer !== patient) this.creditHelp(healer, enemy, amount / 2);
    }
    this.population.changed.emit(patient);
  }

  /** Gives a player, or the player whom `helper` follows, a part in the fight against an NPC. */
  creditHelp(helper: Creature, npc: Creature, points: number): void {
    const share = points > 0 && this.fights.threatTo(npc).size > 0 && this.shareOf(helper, npc);
    if (share) share.help = (share.help ?? 0) + points;
  }

  /** A player, or the player whom an NPC follows. */
  playerBehind(fighter: Creature): Creature | undefined {
    return fighter.isPlayer ? fighter : this.population.players.get(fighter.ward ?? "");
  }

  /** Nobody gets credit for its death. */
  withholdCredit(npc: Creature): void {
    this.uncredited.add(npc);
  }

  /** Heals the damage that one player has done to an NPC, and takes away their share. */
  undo(npc: Creature, identity: Identity): void {
    const { now } = this.kernel;
    const shares = this.hurtBy.get(npc);
    npc.health.set(npc.health.at(now) + (shares?.get(identity)?.damage ?? 0), now);
    shares?.delete(identity);
    this.population.changed.emit(npc);
  }

  /** Who has hurt an NPC, to be given to `restoreShares` when it is made again. */
  sharesIn(npc: Creature): [Identity, Share][] {
    return [...(this.hurtBy.get(npc) ?? [])];
  }

  restoreShares(npc: Creature, shares: readonly [Identity, Share][] = []): void {
    this.hurtBy.set(npc, new Map(shares));
  }

  /** Forgets who has hurt a creature. */
  forgive(creature: Creature): void {
    this.hurtBy.delete(creature);
  }

  /** Help that came before the first wound, such as a stun, still counts. */
  private forgetDamage(npc: Creature): void {
    const shares = this.hurtBy.get(npc);
    for (const [identity, share] of shares ?? []) {
      if (share.help) share.damage = 0;
      else shares!.delete(identity);
    }
  }

  private shareOf(fighter: Creature, npc: Creature): Share | undefined {
    const player = this.playerBehind(fighter);
    if (!player || npc.isPlayer || npc === fighter) return undefined;
    const shares = this.hurtBy.get(npc) ?? new Map<Identity, Share>();
    const share = shares.get(player.identity) ?? { name: player.name, damage: 0 };
    this.hurtBy.set(npc, shares.set(player.identity, share));
    return share;
  }
}
