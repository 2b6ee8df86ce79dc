import { z } from "zod";
import type { Creature } from "../body/creature.js";
import type { Random } from "../kernel/random.js";
import { label, type Parsed } from "../kernel/vocabulary.js";

const percent = z.number().min(0).max(100);

export const combatKeys = {
  damage: z
    .number()
    .max(1e6)
    .default(0)
    .describe(
      "The top of the damage roll, which starts at half of it. At 0 or below, the roll is from the level to twice that.",
    ),
  weaponName: label.default("fist").describe("What it hits with."),
  weaponType: label.default("bludgeoning").describe("The kind of damage that it does."),
  toughness: z.number().min(0.01).max(1000).default(1).describe("Damage that it takes is divided by this."),
};

export const combatRules = {
  round: z.number().min(0.1).max(60).default(2).describe("The shortest time between a creature's blows."),
  roundSpread: z.number().min(0).max(60).default(1.5).describe("How much longer a round may be."),
  skillPerLevel: z.number().min(0).default(3).describe("A creature's skill is its level times this."),
  minHitChance: percent.default(5).describe("The chance to hit a far better defender."),
  maxHitChance: percent.default(95).describe("The chance to hit a far worse defender."),
};

export type CombatRules = Parsed<typeof combatRules>;

declare module "../body/creature.js" {
  interface Traits extends Parsed<typeof combatKeys> {}
}

/** An S-shaped curve of the attacker's lead in skill. Between equals it gives 71% under the default rules. */
export function hitChance(lead: number, { minHitChance, maxHitChance }: CombatRules): number {
  return minHitChance + (maxHitChance - minHitChance) / (1 + Math.exp(-1 - lead / 12));
}

/** Where a blow lands and what it does there, or nothing for a miss. */
export function rollBlow(attacker: Creature, defender: Creature, rules: CombatRules, random: Random) {
  if (!random.chance(hitChance((attacker.level - defender.level) * rules.skillPerLevel, rules))) return undefined;
  const top = attacker.traits.damage > 0 ? attacker.traits.damage : attacker.level * 2;
  const parts = Object.entries(defender.race.bodyParts);
  const [part, { vitalness }] = random.weighted(parts, ([, { size }]) => size) ?? ["body", { vitalness: 1 }];
  const damage = (random.between(top / 2, top) * (0.75 + vitalness / 4)) / defender.traits.toughness;
  return { part, damage: Math.max(0.1, Math.round(damage * 10) / 10) };
}
