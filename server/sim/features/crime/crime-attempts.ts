import { z } from "zod";
import type { Creature } from "../../core/creatures/creature.js";
import { UNCONSCIOUS } from "../../core/creatures/sheet.js";
import { DONE, type Outcome, type Refusal, refuse } from "../../core/events.js";
import type { Needs } from "../../core/needs.js";
import { seconds } from "../../core/vocabulary.js";
import { keepMemories } from "../factions/facts.js";
import type { Loss } from "../factions/npc-memory.js";
import { COINS, MONEY, someCoins, worthOf } from "../items/bag.js";
import { named } from "../items/item.js";
import type { Crimes } from "./crimes.js";
import type { Evidence } from "./evidence.js";

const RECOVERY_MS = 3000;
const WARY = "knocked out";
/** How many times as long as it was unconscious an NPC cannot be knocked out again. */
const WARY_FOR = 4;

export const victimKeys = {
  pockets: someCoins.optional().describe("Coins that can be stolen from it, besides its `inventory`."),
  bodyLasts: z
    .union([seconds, z.enum(["untilFound"])])
    .optional()
    .describe(
      "If it is murdered: for how many seconds its body lies, or `until found`. The world's rule, unless given.",
    ),
};

export const crimeAttemptRules = {
  unconsciousFor: seconds.min(1).default(30).describe("For how long someone is knocked out."),
  pocketsRefill: seconds.default(600).describe("How long after a theft an NPC has again what was stolen."),
};

/** Stealing and knocking out. Against an NPC that is awake each can fail, and then the player is caught. */
export class CrimeAttempts {
  constructor(
    private readonly zone: Needs<"crime">,
    private readonly crimes: Crimes,
    private readonly evidence: Evidence,
  ) {
    zone.damage.hurt.on(
      ({ victim }) => victim.isUnconscious && zone.boons.lift(victim, ({ name }) => name === UNCONSCIOUS),
    );
  }

  /** Takes the coins in its pockets, or else one thing that it carries of its own, which `what` may name. */
  steal(thief: Creature, victim: Creature, what: string): Outcome {
    const { inventories, stats, kernel, gifts } = this.zone;
    const losses = this.restock(victim);
    const bag = inventories.bagOf(victim);
    const own = [...bag.items].filter((item) => inventories.wasIssuedTo(victim, item) && !bag.isEquipped(item));
    const wantsCoins = ["", "coins", ...COINS].includes(what.toLowerCase());
    const coins = wantsCoins && losses.every(({ item }) => item !== undefined) ? victim.traits.pockets : undefined;
    const [item] = coins ? [] : what ? named(own, what) : own;
    const obstacle =
      this.obstacle(thief, victim) ?? (item && inventories.bagOf(thief).obstacleTo(item, stats.capacity(thief)));
    if (obstacle) return obstacle;
    if (!coins && !item)
      return refuse("not-found", `${victim.name} has ${what ? `no "${what}"` : "nothing"} to steal.`);

    const succeeds = this.contest(thief, victim, "stealth");
    const worth = coins ? worthOf(coins, this.zone.rules.coinValues) : item!.value;
    const refusal = succeeds && inventories.bagOf(thief).request(coins ? [MONEY, worth] : [item!.kind, 1]);
    if (refusal) return refusal;
    const theft = this.crimes.commit("theft", thief, victim, victim.faction?.traits.theft);
    if (succeeds) theft.offence.loot = worth;
    this.crimes.show(theft, "theft", victim, thief);
    if (!succeeds) {
      this.zone.boons.reveal(thief);
      this.crimes.showTo(victim, theft, "theft", thief, thief);
      return refuse("caught", `${victim.name} catches you at it.`);
    }
    losses.push({ item: item?.kind, until: kernel.now + this.zone.rules.pocketsRefill * 1000 });
    keepMemories(victim, this.zone);
    if (item) gifts.markStolen(item);
    else gifts.noteLoot(thief, worth);
    if (coins) inventories.grantCoins(thief, coins);
    else if (bag.items.delete(item!)) inventories.grant(thief, item!);
    return DONE;
  }

  knockOut(attacker: Creature, victim: Creature): Outcome {
    const { boons, fights, conversations, npcMemory } = this.zone;
    const obstacle = this.obstacle(attacker, victim);
    if (obstacle) return obstacle;
    if (victim.isUnconscious) return refuse("wrong-target", `${victim.name} is unconscious already.`);
    // Otherwise one player could keep someone whom others need out cold for good.
    const { now } = this.zone.kernel;
    if (now < (victim.sheet.cooldowns.get(WARY) ?? 0)) return refuse("busy", `${victim.name} is on guard.`);
    if (!this.contest(attacker, victim, "melee")) {
      fights.clash(attacker, victim);
      return refuse("caught", `${victim.name} sees it coming.`);
    }
    victim.sheet.cooldowns.set(WARY, now + WARY_FOR * this.zone.rules.unconsciousFor * 1000);
    const isCrime = victim.isInnocentOf(attacker);
    conversations.closeAll(victim, "fight");
    boons.grant(victim, { name: UNCONSCIOUS, curse: true, state: "stunned", seconds: this.zone.rules.unconsciousFor });
    const assault = isCrime ? this.crimes.commit("assault", attacker, victim, victim.faction?.traits.theft) : undefined;
    npcMemory.of(victim).knockout = assault?.offence;
    keepMemories(victim, this.zone);
    if (!assault) return DONE;
    this.crimes.show(assault, "murder", victim, attacker);
    this.evidence.add(victim, assault);
    return DONE;
  }

  /** Restores what was stolen long enough ago, and returns what is still missing. */
  private restock(npc: Creature): Loss[] {
    const { kernel, inventories, npcMemory } = this.zone;
    const memories = npcMemory.of(npc);
    for (const { item, until } of memories.losses)
      if (item !== undefined && until <= kernel.now) inventories.replace(npc, item);
    memories.losses = memories.losses.filter(({ until }) => until > kernel.now);
    return memories.losses;
  }

  private obstacle(actor: Creature, victim: Creature): Refusal | undefined {
    const { space, kernel } = this.zone;
    const wait = (actor.sheet.cooldowns.get("misdeed") ?? 0) - kernel.now;
    if (!actor.isPlayer) return refuse("not-allowed", "Only a player can do that.");
    if (!space.terrain.isInReach(actor, victim, 1))
      return refuse("too-far", `You must be right beside ${victim.name}.`);
    const isAwareOfThem = victim.wouldAttack(actor) && !victim.isAsleep && !victim.isUnconscious && !actor.isHidden;
    if (victim.isHeldBy("battle") || !victim.isVulnerable || isAwareOfThem)
      return refuse("busy", `${victim.name} is on guard.`);
    return wait > 0 ? refuse("cooldown", `Wait ${Math.ceil(wait / 1000)} s.`) : undefined;
  }

  private contest(actor: Creature, victim: Creature, skill: string): boolean {
    const { kernel, stats } = this.zone;
    actor.sheet.cooldowns.set("misdeed", kernel.now + RECOVERY_MS);
    if (victim.isAsleep || victim.isUnconscious) return true;
    const chance = stats.hitChance(
      stats.contestScore(actor, skill, "dexterity"),
      stats.contestScore(victim, "defense", "wisdom"),
    );
    return kernel.random.chance(chance);
  }
}
