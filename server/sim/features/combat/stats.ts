import { z } from "zod";
import type { Creature } from "../../core/creatures/creature.js";
import { type Attribute, AVERAGE_ATTRIBUTE, type Modifiers } from "../../core/creatures/modifiers.js";
import { WEAPON_SLOT } from "../../core/creatures/race.js";
import { damageType, label, own, type Parsed, percent } from "../../core/vocabulary.js";
import type { Inventories } from "../items/inventories.js";

const MAX_ARMOUR = 90;

export const combatKeys = {
  damage: z
    .number()
    .max(1e6)
    .default(0)
    .describe(
      "With no weapon in hand, the top of the damage roll, which starts at half of it. At 0 or below, the roll is from the level to twice that.",
    ),
  weaponName: label.default("fist").describe("Its natural weapon."),
  weaponType: damageType.default("bludgeoning").describe("That weapon's damage type."),
  toughness: z.number().min(0.01).max(1000).default(1).describe("Damage that it takes is divided by this."),
};

export const reachKeys = {
  range: z
    .int()
    .min(1)
    .max(16)
    .default(1)
    .describe("From how many tiles it strikes, unless its weapon reaches further."),
};

export const statRules = {
  skillPerLevel: z.number().min(0).max(1000).default(3).describe("A skill is the level times this, unless it is set."),
  minHitChance: percent.default(5).describe("The chance to hit a far better defender."),
  maxHitChance: percent.default(95).describe("The chance to hit a far worse defender."),
  capacityPerStrength: z
    .number()
    .min(0)
    .max(1e9)
    .default(100)
    .describe("The mass that each point of strength can carry."),
};

export interface Weapon {
  name: string;
  type: string;
  /** The top of its roll. */
  damage: number;
  range: number;
}

/** A creature's numbers, worked out from its level, race, class, boons and equipment whenever they are asked for. */
export class Stats {
  constructor(
    private readonly inventories: Inventories,
    private readonly rules: Parsed<typeof statRules>,
  ) {}

  attribute(creature: Creature, name: Attribute): number {
    const { traits, race, characterClass: calling, level } = creature;
    const learned = (calling?.attributes[name] ?? 0) + (calling?.growth[name] ?? 0) * (level - 1);
    const base = traits.attributes[name] ?? AVERAGE_ATTRIBUTE + (race.attributes[name] ?? 0) + learned;
    return Math.max(0, base + this.bonus(creature, ({ attributes }) => attributes[name]));
  }

  /** Each point above or below the average is 2%. */
  factor(creature: Creature, name: Attribute): number {
    return 1 + (this.attribute(creature, name) - AVERAGE_ATTRIBUTE) / 50;
  }

  skill(creature: Creature, name: string): number {
    const { traits, characterClass, level } = creature;
    const base = own(traits.skills, name) ?? level * (own(characterClass?.skills, name) ?? this.rules.skillPerLevel);
    const trained = creature.isPlayer ? (creature.sheet.trained.get(name) ?? 0) : 0;
    return base + trained + this.bonus(creature, ({ skills }) => own(skills, name));
  }

  /** What a creature brings to a contest: a skill, and half a point for each point of an attribute. */
  contestScore(creature: Creature, skill: string, attribute: Attribute): number {
    return this.skill(creature, skill) + this.attribute(creature, attribute) / 2;
  }

  /** A percentage, on an S-shaped curve of the attacker's lead in prowess. Between equals it is 71 under the default rules. */
  hitChance(attack: number, defence: number): number {
    const { minHitChance, maxHitChance } = this.rules;
    const lead = attack - defence;
    return minHitChance + (maxHitChance - minHitChance) / (1 + Math.exp(-1 - lead / 12));
  }

  /** What damage of a type is multiplied by: 0 if the creature is immune, and over 1 if it is weak to it. */
  susceptibility(creature: Creature, type: string): number {
    let resistance = this.bonus(creature, ({ resistances }) => own(resistances, type));
    for (const { resistances, weaknesses } of [creature.race, creature.traits]) {
      resistance += (own(resistances, type) ?? 0) - (own(weaknesses, type) ?? 0);
    }
    return Math.max(0, 1 - resistance / 100);
  }

  /** The percentage taken off a blow to a part. A boon's armour covers every part. */
  armour(creature: Creature, part: string): number {
    let armour = 0;
    for (const { modifiers } of creature.boons) armour += modifiers?.armour ?? 0;
    for (const [slot, { definition }] of this.inventories.equipmentOf(creature) ?? []) {
      if (creature.race.slots.get(slot)?.includes(part)) armour += definition.armour;
    }
    return Math.min(MAX_ARMOUR, armour);
  }

  weapon(creature: Creature): Weapon {
    const item = this.inventories.equipmentOf(creature)?.get(WEAPON_SLOT)?.definition;
    const { weaponName, weaponType, damage, range } = creature.traits;
    if (item?.damage)
      return { name: item.name, type: item.weaponType, damage: item.damage, range: Math.max(item.range, range) };
    return { name: weaponName, type: weaponType, damage: damage > 0 ? damage : creature.level * 2, range };
  }

  capacity(creature: Creature): number {
    return this.attribute(creature, "strength") * this.rules.capacityPerStrength;
  }

  private bonus(creature: Creature, read: (modifiers: Modifiers) => number | undefined): number {
    let total = 0;
    for (const { modifiers } of creature.boons) total += (modifiers && read(modifiers)) ?? 0;
    for (const { definition } of this.inventories.equipmentOf(creature)?.values() ?? []) total += read(definition) ?? 0;
    return total;
  }
}
