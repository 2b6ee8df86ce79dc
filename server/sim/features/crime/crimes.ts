import { z } from "zod";
import type { Creature, Identity } from "../../core/creatures/creature.js";
import { NO_FACTION } from "../../core/creatures/grudge.js";
import type { Needs } from "../../core/needs.js";
import { type Saved, shared } from "../../core/saving.js";
import { Signal } from "../../core/signal.js";
import { isWithin, type Spot } from "../../core/space/geometry.js";
import { keepMemories } from "../factions/facts.js";
import { acquaintanceOf, type Crime, type Offence, type Rumour } from "../factions/standings.js";
import { reactionsTo, type SightKind } from "../perception/witnessing.js";

/** An offence, and its victim in this zone. */
export interface Incident {
  readonly offence: Offence;
  readonly victim: Creature;
  /** As they were when they did it. Absent if the victim has been loaded again since. */
  readonly culprit?: Creature;
  /** Their pet or their trap did it, so the attack goes on without their being in the fight. */
  isIndirect?: true;
}

/** The rumour that a witness of an incident can tell. */
export function rumourOf({ offence, victim }: Incident, namesCulprit: boolean, now: number): Rumour {
  const { id, crime, culprit } = offence;
  offence.knownAt ??= now;
  return {
    ...{ id, crime, time: offence.knownAt, victim: victim.name, victimId: victim.id, wasSeen: true },
    culprit: namesCulprit ? culprit : undefined,
    grievance: namesCulprit ? offence.charged?.grievance : undefined,
  };
}

const DEEDS = { murder: "murdered", assault: "attacked", theft: "robbed" };

/** As an NPC would tell it. */
export function tell({ crime, culprit, victim, victimId, wasSeen }: Rumour, teller: Creature): string {
  const whom = victimId === teller.id && wasSeen ? "me" : victim;
  const fact = `${culprit?.name ?? "someone"} has ${DEEDS[crime]} ${whom}`;
  return wasSeen ? `${culprit ? fact : `S${fact.slice(1)}`}!` : `They say that ${fact}.`;
}

export const witnessRules = {
  witnessRange: z.number().min(0).max(64).default(8).describe("From how many tiles an NPC sees a crime or a body."),
};

export interface Sighting {
  witness: Creature;
  sight: SightKind;
  rumour: Rumour;
  /** Where it happened, or where the body lies. */
  spot: Spot;
  /** Only if they were seen. */
  culprit?: Creature;
}

/** Who has done what to whom, who saw it, and what it costs. */
export class Crimes {
  readonly seen = new Signal<Sighting>();
  readonly killed = new Signal<Incident>();
  /** Each attack that is going on, by its victim and its culprit. */
  private attacks = new Map<Creature, Map<Identity, Incident>>();
  private count = 0;

  constructor(private readonly zone: Needs<"crime", "charges">) {
    const { fights, damage, population, pendingReputation, inventories, gifts } = zone;
    fights.engaged.on(({ attacker, defender }) => this.assault(attacker, defender));
    damage.blamed.on(({ owner, victim }) => {
      const incident = this.assault(owner, victim);
      if (incident) incident.isIndirect = true;
    });
    fights.clashed.on(({ attacker, defender }) => {
      const [culprit, victim] = attacker.isPlayer ? [attacker, defender] : [defender, attacker];
      const incident = this.attacks.get(victim)?.get(culprit.identity);
      if (incident) this.show(incident, "murder", victim, culprit);
    });
    damage.died.on(({ victim, hurtBy }) => {
      const { faction } = victim;
      const murders = new Map(this.attacks.get(victim));
      this.attacks.delete(victim);
      for (const [identity, { name }] of faction ? hurtBy : []) {
        const murder = murders.get(identity);
        if (murder) murder.offence.unpaid += faction!.traits.kill;
        else pendingReputation.charge({ identity, name }, faction!, faction!.traits.kill);
      }
      for (const murder of murders.values()) {
        const { offence } = murder;
        offence.crime = "murder";
        if (offence.isExposed) this.expose(murder);
        for (const item of inventories.carriedBy(victim))
          if (inventories.wasIssuedTo(victim, item)) gifts.markStolen(item);
        this.show(murder, "murder", victim, population.playerWith(offence.culprit.identity));
        this.killed.emit(murder);
      }
    });
    population.changed.on((victim) => this.attacks.size > 0 && this.noteSurvival(victim));
    population.gone.on((victim) => this.attacks.delete(victim));
  }

  get range(): number {
    return this.zone.rules.witnessRange;
  }

  save() {
    return { attacks: this.attacks, count: this.count };
  }

  restore({ attacks, count }: Saved<Crimes>): void {
    this.attacks = attacks;
    this.count = count;
  }

  commit(crime: Crime, culprit: Creature, victim: Creature, cost = 0): Incident {
    const { now, zoneId, events } = this.zone.kernel;
    events.emit("offended", culprit, { crime, target: victim.id });
    const id = `${zoneId} ${now} ${++this.count}`;
    return {
      offence: shared({ id, crime, culprit: acquaintanceOf(culprit), unpaid: cost, isExposed: false }),
      victim,
      culprit,
    };
  }

  canSee(npc: Creature, spot: Spot): boolean {
    if (npc.dead || npc.isAsleep || npc.isUnconscious || !npc.isAutonomous) return false;
    return isWithin(npc, spot, this.zone.rules.witnessRange) && this.zone.space.terrain.canSee(npc, spot);
  }

  /** To everyone who can see a spot, but the victim. They know the culprit if that is `suspect`, and in sight. */
  show(incident: Incident, sight: SightKind, spot: Spot, suspect: Creature | undefined): void {
    for (const npc of this.zone.space.npcs.near(spot, this.zone.rules.witnessRange))
      if (npc !== incident.victim) this.showTo(npc, incident, sight, spot, suspect);
  }

  showTo(witness: Creature, incident: Incident, sight: SightKind, spot: Spot, suspect?: Creature): void {
    const { npcMemory, kernel, space } = this.zone;
    const isEnemy = witness.wouldAttack(incident.victim);
    // A person may be back before their own body is gone.
    const isTheirOwn = sight === "body" && witness.identity === incident.victim.identity;
    if (
      isEnemy ||
      isTheirOwn ||
      reactionsTo(sight, witness, this.zone.content).length === 0 ||
      !this.canSee(witness, spot)
    )
      return;
    const isSeen =
      suspect?.identity === incident.offence.culprit.identity &&
      !suspect.isHidden &&
      space.terrain.canSee(witness, suspect);
    if (isSeen) this.expose(incident, witness);
    const rumour = rumourOf(incident, isSeen, kernel.now);
    if (!npcMemory.isNewsTo(witness, rumour)) return;
    npcMemory.learn(witness, rumour);
    kernel.events.emit("witnessed", witness, {
      sight,
      target: incident.victim.id,
      ...(isSeen && { culprit: suspect.id }),
    });
    const sighting = {
      witness,
      sight,
      rumour,
      spot: space.terrain.spot(spot.tile),
      culprit: isSeen ? suspect : undefined,
    };
    // The blow or the step that they saw finishes first.
    kernel.scheduler.after(0, () => witness.present && this.seen.emit(sighting));
  }

  /** An attack that is going on already is no new crime. */
  private assault(culprit: Creature, victim: Creature): Incident | undefined {
    const known = this.attacks.get(victim)?.get(culprit.identity);
    if (!known && !victim.isInnocentOf(culprit)) return undefined;
    const incident = known ?? this.commit("assault", culprit, victim, victim.faction?.traits.murder);
    this.attacks.set(victim, (this.attacks.get(victim) ?? new Map()).set(culprit.identity, incident));
    this.show(incident, "murder", victim, culprit.present ? culprit : undefined);
    return incident;
  }

  /** Charges the culprit. If the victim has no faction, the witness's faction is used. */
  private expose({ offence, victim, culprit: asTheyWere }: Incident, witness?: Creature): void {
    const { population, charges, standings, pendingReputation } = this.zone;
    const { crime, culprit, unpaid, isExposed } = offence;
    const faction = victim.faction ?? (isExposed ? undefined : witness?.faction);
    const cost = victim.faction ? unpaid : (faction?.traits[crime === "theft" ? "theft" : "murder"] ?? 0);
    offence.unpaid = 0;
    offence.isExposed = true;
    // One who is just leaving takes the charge with them.
    const player = population.playerWith(culprit.identity) ?? asTheyWere;
    if (player) charges.press(player, offence, victim, offence.charged?.grievance.side ?? faction?.id ?? NO_FACTION);
    if (!isExposed) keepMemories(victim, this.zone);
    if (!faction || cost === 0) return;
    // Only a death pleases the faction's enemies. Any lesser crime could be repeated without end.
    const whole = victim.faction ? faction.traits.murder + faction.traits.kill : cost;
    const losses = standings.spread(faction, cost).filter(([, share]) => share * cost > 0);
    const gains = standings.spread(faction, crime === "murder" ? whole : 0).filter(([, share]) => share * whole < 0);
    for (const [judge, share] of [...losses, ...gains]) pendingReputation.chargeAlone(culprit, judge, share);
  }

  /** One who lives through an attack knows who made it. */
  private noteSurvival(victim: Creature): void {
    const attacks = this.attacks.get(victim);
    for (const [identity, incident] of attacks ?? []) {
      if (victim.dead || this.zone.fights.enemiesOf(victim).some((enemy) => enemy.identity === identity)) continue;
      if (incident.isIndirect && this.zone.damage.sharesIn(victim).some(([other]) => other === identity)) continue;
      attacks!.delete(identity);
      this.expose(incident);
      this.zone.npcMemory.learn(victim, rumourOf(incident, true, this.zone.kernel.now));
    }
    if (attacks?.size === 0) this.attacks.delete(victim);
  }
}
