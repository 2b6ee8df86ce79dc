import { z } from "zod";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { keep, type Savable, savable } from "../../core/saving.js";
import { Alarm, type Timer } from "../../core/scheduler.js";
import { grow, isWithin, type Spot, tilesApart } from "../../core/space/geometry.js";
import { WALL } from "../../core/space/occupancy.js";
import { seconds } from "../../core/vocabulary.js";
import { damage } from "../abilities/effects.js";
import { affordableAbilities } from "../abilities/tactics.js";
import type { Clash } from "../combat/fights.js";
import { Resets } from "./resets.js";

/** How long an NPC puts up with enemies that it has no way to get at, and how often it looks for one. */
const HELPLESS_MS = 4000;
const LOOK_MS = 1000;
/** A chaser that has stood for this long has found no way round. */
const BLOCKED_MS = 500;
/** An ability that is further than this from being ready is no way to get at anyone. */
const LONGEST_COOLDOWN_MS = 10_000;
/** An NPC this near to a wall that opens thinks again of those whom it had given up on. */
const NOTICED_TILES = 64;

interface Leash {
  anchor: Spot;
  patience: Timer;
  /** When it could last get at an enemy. */
  hadWayAt: number;
  struckAt: number;
  /** When a script last had it walking, which does not count against its patience. */
  scriptedAt: number;
  /** The enemies that others' bodies keep it from. */
  readonly cutOff: Set<Creature>;
  /** The ally whose fight it joined. */
  leader?: Creature;
  /** A game that decides what hits has hurt it, so having no way to its enemies is no reason to give up. */
  isUnderFire?: true;
}

export const leashKeys = {
  leash: z.number().min(0).max(4096).default(12).describe("How far from its spawn tile it chases before it gives up."),
  patience: seconds.min(1).default(30).describe("It also gives up after this long without a blow from either side."),
};

export const leashRules = {
  hatredLeash: z.number().min(1).max(100).default(2).describe("How many times as far it chases someone most hated."),
};

const lookAbout = savable(
  "leash",
  ({ leashes }: { leashes: Leashes }, npc: Creature) =>
    () =>
      leashes.look(npc),
);

/** Makes an NPC give up a fight that has drawn it too far or come to nothing, whatever it is doing in that fight. */
export class Leashes {
  readonly resets: Resets;
  /** For each NPC that is fighting or retreating. */
  private readonly leashes = new Map<Creature, Leash>();
  /** Where each enemy stood when an NPC gave up on them. */
  private readonly abandoned = new WeakMap<Creature, Map<string, number>>();
  private readonly chases = new WeakMap<Creature, { reach: number; since: number }>();
  /** How long each had been unable to reach an enemy when its fight broke off. The count goes on if the fight resumes. */
  private readonly helplessFor = new WeakMap<Creature, number>();
  readonly saved: Savable = keep(
    { leashes: this.leashes, abandoned: this.abandoned, helplessFor: this.helplessFor },
    () => this.zone.population.everyone(),
  );

  constructor(private readonly zone: Needs<"fighting">) {
    const { population, space, walks, fights } = zone;
    this.resets = new Resets(zone);
    fights.canGetAt = (npc, enemy) => this.canGetAt(npc, enemy);
    fights.engaged.on((clash) => this.noteHelper(clash));
    fights.clashed.on(({ defender }) => {
      const leash = this.leashes.get(defender);
      if (leash) leash.struckAt = zone.kernel.now;
    });
    zone.kernel.scheduler.jumped.on((jump) => this.sitOut(jump));
    population.reset.on((npc) => this.helplessFor.delete(npc));
    for (const signal of [population.changed, population.gone]) signal.on((npc) => npc.isPlayer || this.update(npc));
    space.tilesChanged.on(({ box, hasOpened }) => {
      if (hasOpened) for (const npc of space.npcs.within(grow(box, NOTICED_TILES))) this.abandoned.delete(npc);
    });
    walks.wakeUps.urgencyChecks.push(({ holds }) => holds.length > 0);
    space.moved.on((npc) => {
      const leash = this.leashes.size > 0 && npc.holds.length > 0 && this.leashes.get(npc);
      if (!leash) return;
      // The fight goes on from wherever a script takes it.
      if (this.isScripted(npc)) leash.anchor = space.terrain.spot(npc.tile);
      else if (!isWithin(npc, leash.anchor, this.lengthOf(npc))) this.giveUpWithHelpers(npc);
    });
  }

  lengthOf(npc: Creature): number {
    const isEnraged =
      npc.faction && this.zone.fights.enemiesOf(npc).some((enemy) => npc.bandTowards(enemy) === "mostHated");
    return npc.traits.leash * (isEnraged ? this.zone.rules.hatredLeash : 1);
  }

  anchorOf(npc: Creature): Spot {
    return this.leashes.get(npc)?.anchor ?? npc.home;
  }

  /** For a change to the map. */
  reanchor(): void {
    const { space } = this.zone;
    for (const [npc, leash] of this.leashes) {
      const anchor = space.of(npc).terrain.openNear(leash.anchor);
      leash.anchor = space.hasWay(npc, anchor, 0) ? anchor : npc.home;
    }
  }

  /** An NPC does not set out again after someone it could not get to, until they move. */
  hasGivenUpOn(npc: Creature, enemy: Creature): boolean {
    return this.abandoned.get(npc)?.get(enemy.id) === enemy.tile;
  }

  /** How near it is trying to get to its target, if it is. */
  noteChase(npc: Creature, reach: number | undefined, since = this.zone.kernel.now): void {
    if (reach !== undefined) this.chases.set(npc, { reach, since });
    else this.chases.delete(npc);
  }

  /** For the rest of its fight, only its leash and its patience make an NPC give up. */
  noteFire(npc: Creature): void {
    const leash = this.leashes.get(npc);
    if (leash) leash.isUnderFire = true;
  }

  chasingSince(npc: Creature): number | undefined {
    return this.chases.get(npc)?.since;
  }

  /** Time for which the zone did not run tries nobody's patience. */
  private sitOut(jump: number): void {
    for (const [npc, leash] of this.leashes) {
      leash.hadWayAt += jump;
      leash.struckAt += jump;
      leash.scriptedAt += jump;
      this.noteChase(npc, this.chases.get(npc)?.reach);
    }
  }

  /** Whether an NPC may rightly be far from its spawn tile. Its leash is then measured from where the fight began. */
  private roams(npc: Creature): boolean {
    const { minds, spawner } = this.zone;
    const { randomMovement, leash, isGuard, follows } = npc.traits;
    const mind = minds.of(npc);
    const business = follows ?? spawner.originOf(npc)?.patrol ?? mind?.order ?? mind?.scriptOrder;
    return (
      (randomMovement?.maxTiles ?? 0) > leash / 2 || npc.lastingId !== undefined || isGuard || business !== undefined
    );
  }

  private isScripted(npc: Creature): boolean {
    return this.zone.minds.of(npc)?.scriptOrder !== undefined;
  }

  private update(npc: Creature): void {
    const leash = this.leashes.get(npc);
    const { now } = this.zone.kernel;
    const isLeashed = npc.isAutonomous && npc.present && (npc.retreating || npc.isHeldBy("battle"));
    // A snapshot has its own leash, which may not be in place yet.
    if (isLeashed && !leash && !this.zone.kernel.restoring) {
      const anchor = this.roams(npc) ? this.zone.space.terrain.spot(npc.tile) : npc.home;
      const patience = new Alarm(lookAbout({ leashes: this }, npc));
      const hadWayAt = now - (this.helplessFor.get(npc) ?? 0);
      const tied: Leash = { anchor, patience, hadWayAt, struckAt: -1, scriptedAt: 0, cutOff: new Set() };
      this.leashes.set(npc, tied);
      this.checkPatience(npc, tied, this.hasAnyWay(npc));
    } else if (leash && !isLeashed) {
      leash.patience.cancel();
      this.leashes.delete(npc);
      if (!this.resets.isFighting(npc)) this.helplessFor.delete(npc);
      else this.helplessFor.set(npc, Math.min(now - leash.hadWayAt, HELPLESS_MS - LOOK_MS));
    }
  }

  look(npc: Creature): void {
    const { kernel, fights, space } = this.zone;
    const leash = this.leashes.get(npc)!;
    const { cutOff } = leash;
    if (this.isScripted(npc)) leash.scriptedAt = kernel.now;
    const isExcused = npc.retreating || leash.scriptedAt === kernel.now;
    for (const enemy of cutOff) {
      const goal = space.goalFor(npc, enemy, 1);
      const isClear = !enemy.present || (goal && space.of(npc).paths.nearby(npc, goal, WALL | npc.stoppedBy));
      if (isClear || (enemy === fights.targetOf(npc) && npc.walk)) cutOff.delete(enemy);
    }
    const isBlocked = !isExcused && this.isBlocked(npc);
    if (isBlocked) this.fightThrough(npc, leash);
    if (fights.threatTo(npc).size > 1) fights.retarget(npc);
    if (this.leashes.get(npc) !== leash) return;
    const canStrike = () => fights.enemiesOf(npc).some((enemy) => this.canStrike(npc, enemy));
    // One that is left alone may wait its turn behind its friends.
    const isQueuing = () => leash.struckAt < leash.hadWayAt;
    this.checkPatience(npc, leash, isExcused || (isBlocked ? canStrike() || isQueuing() : this.hasAnyWay(npc)));
  }

  private checkPatience(npc: Creature, leash: Leash, hasWay: boolean): void {
    const { kernel, fights } = this.zone;
    const { now } = kernel;
    if (hasWay || npc.retreating || leash.isUnderFire) leash.hadWayAt = now;
    const boredAt = Math.max(fights.lastBlowAt(npc), leash.scriptedAt) + npc.traits.patience * 1000;
    const deadline = Math.min(boredAt, leash.hadWayAt + HELPLESS_MS);
    if (now < deadline) kernel.scheduler.schedule(leash.patience, Math.min(deadline, now + LOOK_MS));
    else if (now < boredAt) this.giveUpWithHelpers(npc);
    else this.giveUp(npc);
  }

  /** Whether bodies have kept it standing short of its target. */
  private isBlocked(npc: Creature): boolean {
    const { kernel, fights, space } = this.zone;
    const [chase, target] = [this.chases.get(npc), fights.targetOf(npc)];
    if (!chase || !target || kernel.now - Math.max(npc.readyAt, chase.since) < BLOCKED_MS) return false;
    return !space.terrain.isInReach(npc, target, chase.reach) && !this.canStrike(npc, target);
  }

  /** It gives up on its target for now, and sets on anyone beside it whom it would attack on sight. */
  private fightThrough(npc: Creature, { cutOff }: Leash): void {
    const { fights, space } = this.zone;
    const target = fights.targetOf(npc)!;
    if (!space.hasWay(npc, target)) return;
    cutOff.add(target);
    for (const other of space.near(npc, Math.SQRT2))
      if (npc.wouldAttack(other) && !other.isHidden && this.canStrike(npc, other)) fights.engage(npc, other);
  }

  private hasAnyWay(npc: Creature): boolean {
    const { fights, space } = this.zone;
    const hasWayTo = (enemy: Creature) => space.hasWay(npc, enemy) || this.canStrike(npc, enemy);
    return fights.enemiesOf(npc).some(hasWayTo);
  }

  private canGetAt(npc: Creature, enemy: Creature): boolean {
    const isCutOff = this.leashes.get(npc)?.cutOff.has(enemy);
    return (!isCutOff && this.zone.space.hasWay(npc, enemy)) || this.canStrike(npc, enemy);
  }

  /** Whether it could do damage from where it stands, now or soon. A curse alone wins no fight. */
  private canStrike(npc: Creature, enemy: Creature): boolean {
    const { kernel, space, weaponReach, abilities } = this.zone;
    const { terrain } = space;
    if (weaponReach.covers(npc, enemy)) return true;
    return affordableAbilities(npc, "enemy", this.zone).some((ability) => {
      const { range, area, sight, effects, actions } = ability;
      const mayHurt = actions !== undefined || effects.some(({ effect }) => effect === damage);
      const isInRange = tilesApart(npc, enemy) <= (range || area) && (!sight || terrain.canSee(npc, enemy));
      return mayHurt && isInRange && abilities.readyAt(npc, ability) <= kernel.now + LONGEST_COOLDOWN_MS;
    });
  }

  private noteHelper({ attacker: helper, defender: enemy }: Clash): void {
    const { fights } = this.zone;
    const leash = this.leashes.get(helper);
    if (!leash || fights.threatTo(helper).size > 1) return;
    leash.leader = fights.enemiesOf(enemy).find((other) => other !== helper && helper.isAllyOf(other));
  }

  /** Those who only joined its fight go with it, unless they have other enemies by now. */
  private giveUpWithHelpers(npc: Creature): void {
    const { fights } = this.zone;
    const helpers = [...new Set(fights.enemiesOf(npc).flatMap((enemy) => fights.enemiesOf(enemy)))].filter(
      (other) =>
        this.leashes.get(other)?.leader === npc &&
        !this.isScripted(other) &&
        fights.enemiesOf(other).every((enemy) => fights.areEnemies(npc, enemy)),
    );
    for (const each of [npc, ...helpers]) this.giveUp(each);
  }

  private giveUp(npc: Creature): void {
    if (npc.retreating || !npc.present) return;
    const { kernel, fights, population, spawner, boons } = this.zone;
    this.abandoned.set(npc, new Map(fights.enemiesOf(npc).map(({ id, tile }) => [id, tile])));
    npc.retreating = true;
    kernel.events.emit("retreated", npc, { x: npc.x, y: npc.y });
    fights.withdraw(npc);
    spawner.summons.dismissThoseOf(npc);
    // Otherwise it would stand where nobody can hurt it until the stun wore off.
    boons.lift(npc, ({ name }) => name === "stunned");
    population.changed.emit(npc);
  }
}
