import { z } from "zod";
import { formerlyKeys, label, reference, scriptKeys } from "../vocabulary.js";
import { attributeTable, skillTable } from "./modifiers.js";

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
