import { z } from "zod";
import { amount, damageType, term } from "../vocabulary.js";

export const ATTRIBUTES = ["strength", "dexterity", "constitution", "intelligence", "wisdom"] as const;
export type Attribute = (typeof ATTRIBUTES)[number];
export const AVERAGE_ATTRIBUTE = 10;

export const attributeTable = z.partialRecord(z.enum(ATTRIBUTES), amount).default({});
export const skillTable = z.record(term, amount).default({});

const damageTable = z
  .union([
    z.record(damageType, z.number().min(0).max(1000)),
    z.array(damageType).transform((types) => Object.fromEntries(types.map((type) => [type, 50]))),
  ])
  .default({});

/** How a race or one NPC takes each type of damage. */
export const resistanceKeys = {
  resistances: damageTable.describe("`{ fire: 50 }` takes 50% less, and 100 is immune. In a list, each is 50."),
  weaknesses: damageTable.describe("`{ fire: 100 }` takes 100% more. In a list, each is 50."),
  tags: z.array(term).default([]).describe("Words such as `undead`, which an ability's `against` can ask for."),
};

/** What a boon, a curse or a piece of equipment adds. */
export const modifierKeys = {
  attributes: attributeTable.describe("Added to attributes."),
  skills: skillTable.describe("Added to skills."),
  resistances: z.record(damageType, amount).default({}).describe("Added to resistances, by damage type."),
};

export type Modifiers = z.output<z.ZodObject<typeof modifierKeys>> & { armour: number };
