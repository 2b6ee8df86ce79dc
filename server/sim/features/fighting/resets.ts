import type { Creature, Identity } from "../../core/creatures/creature.js";
import { type Boon, FULL, UNCONSCIOUS } from "../../core/creatures/sheet.js";
import type { Needs } from "../../core/needs.js";
import { keep, type Savable, savable } from "../../core/saving.js";
import { Alarm, type Timer } from "../../core/scheduler.js";
import type { Spot } from "../../core/space/geometry.js";

/** How long an NPC waits for a player who has vanished from its fight, which covers a dropped connection. */
const GRACE_MS = 5000;

/** One NPC's fight, from its first enemy until it resets or dies. It outlasts breaks in which it has no enemy. */
interface Encounter {
  /** A person is a new creature each time they come into the zone. */
  npc: Creature;
  /** As they were when it began. */
  home: Spot;
  readonly boons: readonly Boon[];
  readonly cooldowns: ReadonlyMap<string, number>;
  /** Where the fight had moved its home to when it last broke off. Any later move was not the fight's doing. */
  movedHome?: Spot;
  /** How often each player has left it alive. */
  readonly exits: Map<Identity, number>;
  /** Those who have left it more than once, and whose damage has yet to be undone. */
  readonly deserters: Set<Identity>;
  /** Each player who may yet come back to it as they left it. */
  readonly awaited: Map<Identity, Absence>;
  /** It waits only once in a fight, or a player could wear it down under one name after another. */
  hasWaited: boolean;
  waitsUntil: number;
  readonly end: Timer;
}

interface Absence {
  since: number;
  threat: number;
  nextBlowAt: number;
  cooldowns: ReadonlyMap<string, number>;
}

const endOf = savable(
  "encounter ends",
  ({ leashes }: { leashes: { resets: Resets } }, identity: Identity) =>
    () =>
      leashes.resets.finish(identity),
);

/** Undoes the fight of an NPC that has given up, or has been left with nobody to fight. */
export class Resets {
  private readonly encounters = new Map<Identity, Encounter>();
  /** Players whom the server has taken out of the game. */
  private readonly excused = new WeakSet<Creature>();
  readonly saved: Savable = keep({ encounters: this.encounters });

  constructor(private readonly zone: Needs<"fighting">) {
    const { kernel, fights, population, spawner, rounds, minds } = zone;
    kernel.events.on("left", ({ who, for: destination }) => {
      const player = population.players.get(who);
      if (player && !destination && !player.hosting && !rounds.hasQuit(player)) this.excused.add(player);
    });
    kernel.scheduler.jumped.on((jump) => minds.isAsleep || this.sitOut(jump));
    spawner.summons.isFighting = (npc) => this.isFighting(npc);
    spawner.reassigned.on((npc) => this.rehome(npc));
    fights.engaged.on(({ attacker, defender }) => {
      this.join(attacker, defender);
      this.join(defender, attacker);
    });
    fights.lostEnemy.on(({ creature, enemy, threat, hasWithdrawn }) => {
      const encounter = this.encounterOf(creature);
      if (encounter) this.noteLoss(encounter, enemy, threat, hasWithdrawn && enemy.isPlayer);
    });
    population.arrived.on((creature) => (creature.isPlayer ? this.resume(creature) : this.welcome(creature)));
    population.gone.on((npc) => (npc.dead || npc.lastingId === undefined) && this.close(npc));
  }

  /** Whether it has been in a fight since it last reset. */
  isFighting(npc: Creature): boolean {
    return this.encounterOf(npc) !== undefined;
  }

  /** How much longer an NPC waits where it is for a player who has vanished. */
  waitOf(npc: Creature): number {
    return Math.max(0, (this.encounterOf(npc)?.waitsUntil ?? 0) - this.zone.kernel.now);
  }

  /** For a change to the map. */
  remap(): void {
    const { terrain } = this.zone.space;
    for (const encounter of this.encounters.values()) {
      const { npc, home } = encounter;
      const isMoved = home.x !== npc.home.x || home.y !== npc.home.y;
      encounter.home = isMoved && terrain.isOpen(home.x, home.y) ? terrain.spotAt(home.x, home.y) : npc.home;
      encounter.movedHome &&= npc.home;
    }
  }

  /** Nobody could come back while the server was away, so that time does not count. */
  private sitOut(jump: number): void {
    const { scheduler } = this.zone.kernel;
    for (const encounter of this.encounters.values()) {
      for (const absence of encounter.awaited.values()) absence.since += jump;
      if (encounter.waitsUntil === 0) continue;
      encounter.waitsUntil += jump;
      if (encounter.end.isPending && encounter.waitsUntil > scheduler.now)
        scheduler.schedule(encounter.end, encounter.waitsUntil);
    }
  }

  private rehome(npc: Creature): void {
    const encounter = this.encounterOf(npc);
    if (encounter) encounter.home = npc.home;
  }

  reset(npc: Creature): void {
    const { kernel, damage, population, spawner } = this.zone;
    const encounter = this.encounterOf(npc);
    this.close(npc);
    npc.retreating = false;
    for (const vital of [npc.health, npc.sheet.sp, npc.sheet.mp]) vital.set(FULL, kernel.now);
    damage.forgive(npc);
    spawner.summons.dismissThoseOf(npc);
    if (encounter) this.restore(encounter);
    population.reset.emit(npc);
    population.changed.emit(npc);
  }

  private encounterOf(npc: Creature): Encounter | undefined {
    return npc.isPlayer || this.encounters.size === 0 ? undefined : this.encounters.get(npc.identity);
  }

  private close(npc: Creature): void {
    const encounter = this.encounterOf(npc);
    encounter?.end.cancel();
    if (encounter) this.encounters.delete(npc.identity);
  }

  private join(npc: Creature, enemy: Creature): void {
    if (npc.isPlayer || !npc.present) return;
    const encounter = this.encounterOf(npc) ?? this.open(npc);
    encounter.end.cancel();
    encounter.awaited.delete(enemy.identity);
    if (enemy.isPlayer) this.undoDeserters(encounter);
  }

  /** Heals the damage of players who have left. Otherwise they could take turns to hit it and vanish. */
  private undoDeserters({ npc, awaited, deserters }: Encounter): void {
    const { kernel, damage } = this.zone;
    for (const [identity, { since }] of npc.lastingId === undefined ? awaited : []) {
      if (kernel.now - since > GRACE_MS && awaited.delete(identity)) deserters.add(identity);
    }
    for (const identity of deserters) damage.undo(npc, identity);
    deserters.clear();
  }

  private open(npc: Creature): Encounter {
    const encounter: Encounter = {
      ...{ npc, home: npc.home, boons: [...npc.boons], cooldowns: new Map(npc.sheet.cooldowns) },
      ...{ exits: new Map(), deserters: new Set(), awaited: new Map(), hasWaited: false, waitsUntil: 0 },
      end: new Alarm(endOf({ leashes: { resets: this } }, npc.identity)),
    };
    this.encounters.set(npc.identity, encounter);
    if (this.zone.spawner.summons.givesNoReward(npc)) this.zone.damage.withholdCredit(npc);
    return encounter;
  }

  private noteLoss(encounter: Encounter, enemy: Creature, threat: number, hasPlayerLeft: boolean): void {
    const { kernel, fights } = this.zone;
    const { npc, exits, deserters, awaited } = encounter;
    const { now } = kernel;
    const { identity } = enemy;
    const isExcused = this.excused.has(enemy);
    if (hasPlayerLeft && !enemy.dead) {
      if (!isExcused) exits.set(identity, (exits.get(identity) ?? 0) + 1);
      if (!isExcused && exits.get(identity)! > 1) deserters.add(identity);
      else {
        const cooldowns = new Map(enemy.sheet.cooldowns);
        awaited.set(identity, { since: now, threat, nextBlowAt: enemy.nextBlowAt, cooldowns });
      }
    }
    if (fights.threatTo(npc).size > 0) return;
    const isAwaited = hasPlayerLeft && awaited.has(identity) && (isExcused || !encounter.hasWaited);
    encounter.hasWaited ||= isAwaited && !isExcused;
    encounter.waitsUntil = isAwaited ? now + GRACE_MS : 0;
    // A script's teleport breaks off the fight first, and then moves the home.
    kernel.scheduler.after(0, () => {
      encounter.movedHome = npc.home;
      if (this.encounterOf(npc) !== encounter || npc.isHeldBy("battle")) return;
      if (hasPlayerLeft && !isAwaited && npc.present && npc.isAutonomous) this.reset(npc);
      else kernel.scheduler.schedule(encounter.end, isAwaited ? now + GRACE_MS : now + npc.traits.patience * 1000);
    });
  }

  /** A person's wounds heal in their own time, wherever they go. */
  finish(identity: Identity): void {
    const { npc, end } = this.encounters.get(identity)!;
    const { now, scheduler } = this.zone.kernel;
    if (!npc.present || npc.isHeldBy("battle")) return;
    const isHealing = npc.lastingId !== undefined && npc.health.at(now) < FULL;
    if (isHealing || npc.retreating || !npc.isAutonomous) scheduler.schedule(end, now + npc.traits.patience * 1000);
    else this.reset(npc);
  }

  private welcome(person: Creature): void {
    const encounter = this.encounterOf(person);
    if (!encounter) return;
    encounter.npc = person;
    this.zone.kernel.scheduler.schedule(encounter.end, this.zone.kernel.now);
  }

  /** The fight goes on as if they had not been away, so their own waits have not run down. */
  private resume(player: Creature): void {
    const { kernel, fights } = this.zone;
    const { cooldowns } = player.sheet;
    for (const encounter of player.isHidden ? [] : this.encounters.values()) {
      const { npc, awaited } = encounter;
      const absence = awaited.get(player.identity);
      if (!absence) continue;
      const away = kernel.now - absence.since;
      if (away > GRACE_MS || !npc.wouldAttack(player) || !fights.resume(npc, player, absence.threat)) continue;
      this.join(npc, player);
      player.nextBlowAt = Math.max(player.nextBlowAt, absence.nextBlowAt + away);
      for (const [name, until] of absence.cooldowns)
        cooldowns.set(name, Math.max(cooldowns.get(name) ?? 0, until + away));
    }
  }

  private restore({ npc, home, movedHome, boons: before, cooldowns }: Encounter): void {
    const { kernel, boons, population } = this.zone;
    const { sheet } = npc;
    const isOld = ({ name, until }: Boon) => before.some((old) => old.name === name && old.until === until);
    boons.lift(npc, (boon) => !isOld(boon) && boon.name !== UNCONSCIOUS);
    for (const { until, ...boon } of before) {
      // Fighting gives a creature away and wakes it, and a reset does not take that back.
      if (until > kernel.now && !boon.state && !sheet.boons.has(boon.name))
        boons.grant(npc, { ...boon, seconds: (until - kernel.now) / 1000 });
    }
    sheet.cooldowns.clear();
    for (const [name, until] of cooldowns) sheet.cooldowns.set(name, until);
    // A person's routine says where their home is.
    if (npc.lastingId !== undefined || npc.home.tile === home.tile || npc.home.tile !== movedHome?.tile) return;
    npc.home = home;
    population.teleport(npc, home.tile);
    kernel.events.emit("teleported", npc, { x: npc.x, y: npc.y });
    this.zone.spawner.reassigned.emit(npc);
  }
}
