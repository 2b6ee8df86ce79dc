import { z } from "zod";
import { formerlyKeys, label, reference, scriptKeys, term } from "../vocabulary.js";
import { attributeTable, resistanceKeys, skillTable } from "./modifiers.js";

/** Regeneration is given for this span of time. */
export const HEARTBEAT_MS = 2000;
export const WEAPON_SLOT = "weapon";

const bodyPart = z.strictObject({
  size: z.number().positive().max(1e6).optional().describe("How often it is hit, against the other parts."),
  vitalness: z.int().min(1).max(3).optional().describe("1, 2 and 3 multiply damage by 1, 1.25 and 1.5."),
});
const rate = z.number().min(0).max(100).optional();

export const raceSchema = z.strictObject({
  type: reference("races").optional().describe("A race to start from. Each table below is then laid over its own."),
  ...formerlyKeys,
  bodyParts: z
    .record(term, z.union([bodyPart, z.literal(false)]))
    .optional()
    .describe(
      "Where blows land: `{ tail: { size: 4, vitalness: 1 } }`, or `false` to remove one. A human's, unless given.",
    ),
  slots: z
    .record(term, z.union([z.array(term), z.literal(false)]))
    .optional()
    .describe(
      "Equipment slots and the parts that each covers, or `false` to remove one. Those of a human's that fit, unless given.",
    ),
  regeneration: z
    .strictObject({
      hp: rate.meta({ default: 2 }).describe("Hit points, out of a fight."),
      sp: rate.meta({ default: 2 }).describe("Spell points."),
      mp: rate.meta({ default: 4 }).describe("Move points."),
    })
    .optional()
    .describe("Points regained every 2 seconds."),
  attributes: attributeTable.describe("Added to the average of 10."),
  ...scriptKeys,
  ...resistanceKeys,
});

export type RaceFile = z.output<typeof raceSchema>;

export interface Race extends Pick<RaceFile, "attributes" | "resistances" | "weaknesses" | "tags"> {
  bodyParts: { name: string; size: number; vitalness: number }[];
  /** The parts that each slot covers. A race that can wield has the slot `weapon`, which covers none. */
  slots: Map<string, string[]>;
  regeneration: { hp: number; sp: number; mp: number };
}

const pair = (part: string) => [`left ${part}`, `right ${part}`];
const limbs = (part: string, size: number) => pair(part).map((name) => ({ name, size, vitalness: 1 }));

const HUMAN: Race = {
  bodyParts: [
    { name: "head", size: 3, vitalness: 3 },
    { name: "neck", size: 2, vitalness: 2 },
    { name: "torso", size: 30, vitalness: 1 },
    ...[limbs("arm", 4), limbs("hand", 2), limbs("leg", 4), limbs("foot", 2)].flat(),
  ],
  slots: new Map([
    [WEAPON_SLOT, []],
    ["head", ["head"]],
    ["neck", ["neck"]],
    ["torso", ["torso"]],
    ["arms", pair("arm")],
    ["hands", pair("hand")],
    ["legs", pair("leg")],
    ["feet", pair("foot")],
  ]),
  regeneration: { hp: 2, sp: 2, mp: 4 },
  attributes: {},
  resistances: {},
  weaknesses: {},
  tags: [],
};

export const BUILT_IN_RACES: ReadonlyMap<string, Race> = new Map([
  ["human", HUMAN],
  ["ghost", { ...HUMAN, bodyParts: [], slots: new Map(), regeneration: { hp: 0, sp: 0, mp: 0 } }],
]);

/** With no `parent`, a table of parts or slots replaces a human's. With one, it changes the parent's. */
export function buildRace(file: RaceFile, parent?: Race): Race {
  const base = parent ?? HUMAN;
  const parts = new Map((parent || !file.bodyParts ? base.bodyParts : []).map((part) => [part.name, part]));
  for (const [name, part] of Object.entries(file.bodyParts ?? {})) {
    if (part) parts.set(name, { name, size: 1, vitalness: 1, ...parts.get(name), ...part });
    else parts.delete(name);
  }

  const slots = new Map<string, string[]>();
  for (const [slot, covered] of parent || !file.slots ? base.slots : []) {
    const left = covered.filter((part) => parts.has(part));
    const fits = slot === WEAPON_SLOT ? parent || pair("hand").some((hand) => parts.has(hand)) : left.length > 0;
    if (fits || (slot !== WEAPON_SLOT && covered.length === 0)) slots.set(slot, left);
  }
  for (const [slot, covered] of Object.entries(file.slots ?? {})) {
    if (covered) slots.set(slot, covered);
    else slots.delete(slot);
  }

  return {
    bodyParts: [...parts.values()],
    slots,
    regeneration: { ...base.regeneration, ...file.regeneration },
    attributes: { ...base.attributes, ...file.attributes },
    resistances: { ...base.resistances, ...file.resistances },
    weaknesses: { ...base.weaknesses, ...file.weaknesses },
    tags: [...base.tags, ...file.tags],
  };
}

const ability = reference("abilities");

export const classSchema = z.strictObject({
  name: label.describe("What players call it."),
  ...formerlyKeys,
  ...scriptKeys,
  attributes: attributeTable.describe("Added to the race's."),
  growth: attributeTable.describe("Added again for each level after the first."),
  skills: skillTable.describe("How much of a skill each level gives, in place of the usual 3."),
  abilities: z
    .union([
      z.record(ability, z.int().min(1)),
      z.array(ability).transform((ids) => Object.fromEntries(ids.map((id) => [id, 1]))),
    ])
    .default({})
    .describe("A list, or `{ ability: level }` for those that are learned later."),
});

export type CharacterClass = z.output<typeof classSchema>;
