import type { Creature } from "../../core/creatures/creature.js";
import type { Population } from "../../core/creatures/population.js";
import type { Kernel } from "../../core/kernel.js";
import { keep, type Savable } from "../../core/saving.js";
import { Signal } from "../../core/signal.js";

/** How long someone who is attacked takes to strike back. */
const SURPRISE_MS = 600;
const NOBODY: ReadonlySet<string> = new Set();

interface Fighter {
  /** The id of each enemy, and its threat. Each of them lists this fighter too. */
  readonly threat: Map<string, number>;
  /** The ids of those whose target this is, though they may not have struck yet. */
  readonly attackers: Set<string>;
  target?: string;
  lastBlowAt: number;
}

export interface Clash {
  attacker: Creature;
  defender: Creature;
}

const bothWays = (one: Creature, other: Creature) =>
  [
    [one, other],
    [other, one],
  ] as const;

/** Who is fighting whom, and whom each means to strike next. */
export class Fights {
  /** Two creatures have just become enemies. */
  readonly engaged = new Signal<Clash>();
  /** One has struck at another, in any way, and may have missed. */
  readonly clashed = new Signal<Clash>();
  /** A creature has a new target, or none. */
  readonly aimed = new Signal<Creature>();
  /** Two are enemies no more, and each is told of in turn. `hasWithdrawn` if that was the enemy's doing. */
  readonly lostEnemy = new Signal<{ creature: Creature; enemy: Creature; threat: number; hasWithdrawn: boolean }>();
  /** Set by the fighting feature. */
  canGetAt: (npc: Creature, enemy: Creature) => boolean = () => true;
  private readonly fighters = new Map<string, Fighter>();
  readonly saved: Savable = keep({ fighters: this.fighters });

  constructor(
    private readonly kernel: Kernel,
    private readonly population: Population,
  ) {
    population.gone.on((creature) => this.withdraw(creature));
    // Nobody tires of a fight because the server was away.
    kernel.scheduler.jumped.on((jump) => {
      for (const fighter of this.fighters.values()) fighter.lastBlowAt += jump;
    });
  }

  get isPeaceful(): boolean {
    return this.fighters.size === 0;
  }

  targetOf(creature: Creature): Creature | undefined {
    const id = this.fighters.get(creature.id)?.target;
    return id === undefined ? undefined : this.population.get(id);
  }

  attackersOf(creature: Creature): Creature[] {
    return [...(this.fighters.get(creature.id)?.attackers ?? NOBODY)].flatMap((id) => this.population.get(id) ?? []);
  }

  enemiesOf(creature: Creature): Creature[] {
    return [...this.threatTo(creature).keys()].flatMap((id) => this.population.get(id) ?? []);
  }

  /** By each enemy's id. */
  threatTo(creature: Creature): ReadonlyMap<string, number> {
    return this.fighters.get(creature.id)?.threat ?? new Map();
  }

  areEnemies(one: Creature, other: Creature): boolean {
    return this.fighters.get(one.id)?.threat.has(other.id) ?? false;
  }

  /** When a creature last struck or was struck at, or else when its fight began. */
  lastBlowAt(creature: Creature): number {
    return this.fighters.get(creature.id)?.lastBlowAt ?? this.kernel.now;
  }

  /** Chooses whom to strike when they are in reach, or nobody. The target knows nothing of it until the first blow. */
  aim(creature: Creature, target: Creature | undefined): void {
    const previous = this.fighters.get(creature.id)?.target;
    if (previous === target?.id) return;
    this.fighter(creature).target = target?.id;
    if (target) this.fighter(target).attackers.add(creature.id);
    if (previous !== undefined) {
      this.fighters.get(previous)?.attackers.delete(creature.id);
      this.dismissIfIdle(previous);
    }
    this.dismissIfIdle(creature.id);
    this.aimed.emit(creature);
    this.population.changed.emit(creature);
  }

  /** Starts a fight, unless these two are in one already. Each places a hold on the other. */
  engage(attacker: Creature, defender: Creature): void {
    if (!this.canEngage(attacker, defender)) return;
    if (!defender.isHeldBy("battle"))
      defender.nextBlowAt = Math.max(defender.nextBlowAt, this.kernel.now + SURPRISE_MS);
    this.makeEnemies(attacker, defender);
    this.engaged.emit({ attacker, defender });
  }

  /** Takes up a fight that was broken off, and says whether it could. Nobody is surprised, and nothing begins anew. */
  resume(npc: Creature, enemy: Creature, threat: number): boolean {
    if (!this.canEngage(npc, enemy)) return false;
    this.makeEnemies(npc, enemy);
    this.addThreat(npc, enemy, threat);
    return true;
  }

  private canEngage(one: Creature, other: Creature): boolean {
    return !this.areEnemies(one, other) && one.isVulnerable && other.isVulnerable;
  }

  private makeEnemies(attacker: Creature, defender: Creature): void {
    const { now, events } = this.kernel;
    events.emit("engaged", attacker, { target: defender.id });
    const sides = bothWays(attacker, defender);
    for (const [creature, enemy] of sides) {
      Object.assign(this.fighter(creature), { lastBlowAt: now }).threat.set(enemy.id, 0);
    }
    for (const [creature, enemy] of sides) {
      this.retarget(creature);
      this.population.hold(creature, { kind: "battle", owner: enemy.id });
    }
  }

  /** Call before any hostile act. */
  clash(attacker: Creature, defender: Creature): void {
    this.engage(attacker, defender);
    if (!this.areEnemies(attacker, defender)) return;
    for (const creature of [attacker, defender]) this.fighter(creature).lastBlowAt = this.kernel.now;
    this.clashed.emit({ attacker, defender });
  }

  /** Does nothing unless the two are enemies. */
  addThreat(creature: Creature, enemy: Creature, amount: number): void {
    const threat = this.fighters.get(creature.id)?.threat;
    if (!threat?.has(enemy.id)) return;
    threat.set(enemy.id, threat.get(enemy.id)! + amount);
    this.retarget(creature);
  }

  /** Takes a creature out of every fight. */
  withdraw(creature: Creature): void {
    if (!this.fighters.has(creature.id)) return;
    const enemies = this.enemiesOf(creature);
    for (const enemy of enemies) {
      this.loseEnemy(enemy, creature, true);
      this.loseEnemy(creature, enemy, false);
    }
    for (const attacker of this.attackersOf(creature)) this.aim(attacker, this.greatestThreatTo(attacker));
    this.aim(creature, undefined);
    this.dismissIfIdle(creature.id);
    for (const enemy of enemies) {
      this.dismissIfIdle(enemy.id);
      this.population.release(creature, { kind: "battle", owner: enemy.id });
      this.population.release(enemy, { kind: "battle", owner: creature.id });
    }
  }

  /** Ends the fight between two, and no other. */
  part(one: Creature, other: Creature): void {
    if (!this.areEnemies(one, other)) return;
    const sides = bothWays(one, other);
    for (const [creature, enemy] of sides) this.loseEnemy(creature, enemy, false);
    for (const [creature, enemy] of sides) {
      if (this.targetOf(creature) === enemy) this.aim(creature, this.greatestThreatTo(creature));
    }
    for (const [creature, enemy] of sides) {
      this.dismissIfIdle(creature.id);
      this.population.release(creature, { kind: "battle", owner: enemy.id });
    }
  }

  /** An NPC turns to whoever has most threat, of those that it can get at. A player keeps the target they chose, and otherwise strikes back. */
  retarget(creature: Creature): void {
    if (creature.isAutonomous || !this.targetOf(creature)) this.aim(creature, this.greatestThreatTo(creature));
  }

  private loseEnemy(creature: Creature, enemy: Creature, hasWithdrawn: boolean): void {
    const threats = this.fighter(creature).threat;
    const threat = threats.get(enemy.id) ?? 0;
    threats.delete(enemy.id);
    this.lostEnemy.emit({ creature, enemy, threat, hasWithdrawn });
  }

  private greatestThreatTo(creature: Creature): Creature | undefined {
    const threat = this.threatTo(creature);
    const enemies = this.enemiesOf(creature).sort((a, b) => threat.get(b.id)! - threat.get(a.id)!);
    const hasChoice = creature.isAutonomous && enemies.length > 1;
    return (hasChoice && enemies.find((enemy) => this.canGetAt(creature, enemy))) || enemies[0];
  }

  private fighter({ id }: Creature): Fighter {
    if (!this.fighters.has(id))
      this.fighters.set(id, { threat: new Map(), attackers: new Set(), lastBlowAt: this.kernel.now });
    return this.fighters.get(id)!;
  }

  private dismissIfIdle(id: string): void {
    const fighter = this.fighters.get(id);
    if (fighter && fighter.target === undefined && fighter.threat.size + fighter.attackers.size === 0)
      this.fighters.delete(id);
  }
}
