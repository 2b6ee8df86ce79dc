import { z } from "zod";
import { type Band, isBelow, NEUTRAL } from "../../core/creatures/bands.js";
import type { Creature, Identity } from "../../core/creatures/creature.js";
import type { Faction } from "../../core/creatures/faction.js";
import type { Needs } from "../../core/needs.js";
import { keep, type Savable, savable } from "../../core/saving.js";
import { TICK_MS } from "../../core/scheduler.js";
import { type Parsed, seconds } from "../../core/vocabulary.js";
import type { OpinionChange } from "../factions/standings.js";
import { isAlert, type Sight } from "./sight.js";
import { isFighter, type Personalities } from "./witnessing.js";

export const reactionRules = {
  warningTime: seconds.default(5).describe("How long after its warning a hostile NPC attacks."),
  welcomeAgain: seconds.default(300).describe("How long before an NPC welcomes the same hero again."),
  alarmRange: z.number().min(0).max(64).default(16).describe("From how far allies come to fight someone most hated."),
};

/** Whether a player of this band is attacked, warned or welcomed on sight. */
export const isStirring = (band: Band) => band === "hero" || isBelow(band, "unfriendly");

const threaten = savable(
  "warning ends",
  ({ perception }: { perception: { reactions: FactionReactions } }, npc: Creature, warned: Creature, at: number) =>
    () =>
      perception.reactions.carryOutThreat(npc, warned, at),
);

/** What a member of a faction does about someone whom it sees, by their band. */
export class FactionReactions {
  /** For each NPC: until when it has no more to say to each creature that it has warned or welcomed. */
  private readonly spokenTo = new WeakMap<Creature, Map<Identity, { until: number; cry: string }>>();
  readonly saved: Savable = keep({ spokenTo: this.spokenTo }, () => this.zone.population.everyone());
  private isRaisingAlarm = false;

  constructor(
    private readonly zone: Needs<"perception">,
    private readonly sight: Sight,
    private readonly content: Personalities,
    private readonly rules: Parsed<typeof reactionRules>,
  ) {
    zone.standings.changed.on((change) => zone.kernel.scheduler.after(0, () => this.makePeace(change)));
    zone.standings.changed.on((change) => this.stayHand(change));
    zone.fights.engaged.on(({ attacker, defender }) => {
      this.raiseAlarm(attacker, defender);
      this.raiseAlarm(defender, attacker);
    });
  }

  isMovedBy(npc: Creature, other: Creature): boolean {
    const band = npc.bandTowards(other) ?? NEUTRAL;
    return isStirring(band) && (other.isPlayer || band !== "hero");
  }

  react(npc: Creature, other: Creature): void {
    const { fights, kernel } = this.zone;
    if (!this.isMovedBy(npc, other) || !isAlert(npc)) return;
    const band = npc.bandTowards(other);
    const { welcomeAgain, warningTime } = this.rules;
    if (band === "hero" && !npc.isHidden) this.cryOnce(npc, other, "welcome", welcomeAgain);
    if (band === "hero" || !this.canAttack(npc, other)) return;
    if (band !== "hostile") fights.engage(npc, other);
    else if (this.cryOnce(npc, other, "warning", warningTime)) {
      const delay = warningTime * 1000;
      kernel.scheduler.after(delay, threaten({ perception: { reactions: this } }, npc, other, kernel.now + delay));
    }
  }

  private canAttack(npc: Creature, other: Creature): boolean {
    return !npc.isAllyOf(other) && this.sight.canGoFor(npc, other);
  }

  carryOutThreat(npc: Creature, warned: Creature, at: number): void {
    const { kernel, population, fights } = this.zone;
    // A warning lapses if the zone has slept past its time.
    if (kernel.now >= at + TICK_MS) return;
    // A player who reconnects is a new creature.
    const other = population.get(warned.id);
    if (other?.identity !== warned.identity) return;
    const isHostile = isBelow(npc.bandTowards(other) ?? NEUTRAL, "unfriendly");
    if (isHostile && isAlert(npc) && this.sight.notices(npc, other) && this.canAttack(npc, other))
      fights.engage(npc, other);
  }

  private cryOnce(npc: Creature, other: Creature, cry: "warning" | "welcome", quietSeconds: number): boolean {
    const { now } = this.zone.kernel;
    const spoken = this.spokenTo.get(npc) ?? new Map<Identity, { until: number; cry: string }>();
    for (const [identity, { until }] of spoken) if (until < now) spoken.delete(identity);
    if (spoken.get(other.identity)?.cry === cry) return false;
    this.spokenTo.set(npc, spoken.set(other.identity, { cry, until: now + quietSeconds * 1000 }));
    this.cry(npc, other, cry);
    return true;
  }

  private cry(npc: Creature, other: Creature, which: Parameters<Faction["cry"]>[0]): void {
    const text = this.zone.scripts.fill(npc.faction!.cry(which, npc.traits), npc, other);
    this.zone.kernel.events.emit("said", npc, { text });
  }

  /** Allies who hear it come, whether or not they can see. They call nobody else. */
  private raiseAlarm(npc: Creature, enemy: Creature): void {
    const { space, fights } = this.zone;
    if (this.isRaisingAlarm || npc.bandTowards(enemy) !== "mostHated" || fights.enemiesOf(npc).length > 1) return;
    this.cry(npc, enemy, "alarm");
    this.isRaisingAlarm = true;
    for (const ally of space.npcs.near(npc, this.rules.alarmRange))
      if (ally.isAllyOf(npc) && isAlert(ally) && isFighter(ally, this.content) && this.canAttack(ally, enemy))
        fights.engage(ally, enemy);
    this.isRaisingAlarm = false;
  }

  /** An attack that has yet to land is called off if it has become a murder, which must be meant. */
  private stayHand({ player, faction, was }: OpinionChange): void {
    const { fights } = this.zone;
    const target = fights.targetOf(player);
    if (target?.faction !== faction || !isBelow(was, "distrustful")) return;
    if (!target.isAtPeaceWith(player) || fights.areEnemies(player, target)) return;
    fights.aim(player, undefined);
    fights.retarget(player);
  }

  /** Members who fight a player stop, and forget it, once their faction is no longer hostile. */
  private makePeace({ player, faction, band, was }: OpinionChange): void {
    const { fights } = this.zone;
    if (isBelow(band, "unfriendly") || !isBelow(was, "unfriendly")) return;
    for (const npc of fights.enemiesOf(player)) {
      if (npc.faction !== faction || npc.traits.isAggressive || isBelow(npc.bandTowards(player)!, "unfriendly"))
        continue;
      npc.forget(player);
      fights.part(npc, player);
    }
  }
}
