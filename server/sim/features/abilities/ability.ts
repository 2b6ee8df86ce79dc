import { z } from "zod";
import {
  actions,
  damageType,
  formerlyKeys,
  type InlineScript,
  label,
  type Parsed,
  percent,
  prose,
  reference,
  seconds,
  term,
} from "../../core/vocabulary.js";
import type { Effect, Step } from "./effects.js";
import { boon, curse, damage, dispel, heal, hide, push, stun, withBoonNames } from "./effects.js";

const EFFECTS: Record<string, Effect<never>> = { damage, heal, boon, curse, dispel, stun, hide, push } as never;
const PLACEHOLDERS = /\{(user|target|ability)\}/g;

const effect = z
  .strictObject(Object.fromEntries(Object.entries(EFFECTS).map(([word, { args }]) => [word, args.optional()])))
  .refine((entry) => Object.keys(entry).length > 0, "needs an effect, such as { damage: 10 }")
  .transform((entry) => Object.entries(entry).map(([word, args]) => ({ effect: EFFECTS[word]!, args: args as never })));

const message = prose.refine(
  (text) => !/\{\w+\}/.test(text.replace(PLACEHOLDERS, "")),
  "can name only {user}, {target} and {ability}",
);

const preference = z.number().min(0).max(1000);

const intends = (steps: readonly Step[], intent: "help" | "harm") =>
  steps.some(({ effect }) => effect.intent === intent);

function usualTarget(steps: readonly Step[]): "enemy" | "ally" | "self" {
  if (!intends(steps, "help")) return "enemy";
  return steps.some(({ effect }) => effect === hide) ? "self" : "ally";
}

export const abilitySchema = z
  .strictObject({
    name: label.describe("What players call it."),
    ...formerlyKeys,
    description: prose.optional().describe("Shown on the ability bar."),
    icon: reference("pictures").optional().describe("An image in `pictures/`."),
    kind: z
      .enum(["spell", "skill"])
      .default("spell")
      .describe("A `spell` grows with intelligence. A `skill` grows with strength, and can miss like a blow."),
    skill: term
      .optional()
      .describe("The skill that it tests and trains: `magic` for a spell and `melee` for a skill, unless given."),
    target: z
      .enum(["enemy", "ally", "self"])
      .optional()
      .describe(
        "`enemy`, `ally` (which may be the user) or `self`. Unless given, it is `self` with `hide`, `ally` with `heal` or `boon`, and otherwise `enemy`.",
      ),
    range: z
      .int()
      .min(0)
      .max(32)
      .default(1)
      .describe("How many tiles away the target may be. At 0 it bursts round the user."),
    area: z
      .number()
      .min(0)
      .max(16)
      .default(0)
      .describe("It also reaches the enemies, or allies, within this radius and in sight of the target."),
    sight: z.boolean().default(true).describe("Whether it needs a clear line."),
    against: z.array(term).optional().describe("It works only on creatures with one of these tags."),
    cost: z
      .strictObject({
        sp: percent.default(0).describe("Spell points."),
        mp: percent.default(0).describe("Move points."),
      })
      .prefault({})
      .describe("What each use takes."),
    cooldown: seconds.default(0).describe("How long until it can be used again."),
    save: z
      .enum(["none", "half", "negate"])
      .default("none")
      .describe("What an enemy's saving throw does: `none`, `half` or `negate`."),
    damageType: damageType.default("magic").describe("Any word. Resistances and weaknesses name it."),
    effects: z
      .array(effect)
      .max(20)
      .default([])
      .transform((entries) => entries.flat())
      .describe("What it does, in order."),
    do: actions.describe(
      "Actions of [scripts](scripts.md), for what no effect does. The user owns them, and the target is their cause.",
    ),
    preference: preference.default(50).describe("NPCs try higher numbers first."),
    likelihood: percent.default(50).describe("The chance that an NPC uses it when it is tried."),
    messages: z
      .strictObject({
        use: message.default("{user} uses {ability}.").describe("When it is used."),
        save: message.default("{target} resists {ability}.").describe("When a saving throw succeeds."),
      })
      .prefault({})
      .describe("They can name `{user}`, `{target}` and `{ability}`."),
  })
  .refine((ability) => ability.effects.length > 0 || ability.do !== undefined, {
    error: 'needs "effects" or "do"',
    when: ({ issues }) => issues.length === 0,
  })
  .refine(({ target, effects }) => target !== undefined || !(intends(effects, "help") && intends(effects, "harm")), {
    path: ["effects"],
    error: 'both help and harm whoever they reach. Say who that is with "target"',
    when: ({ issues }) => issues.length === 0,
  })
  .refine(({ target, effects, range, area }) => (target ?? usualTarget(effects)) !== "enemy" || range > 0 || area > 0, {
    when: ({ issues }) => issues.length === 0,
    path: ["range"],
    error: 'of 0 needs an "area", or it reaches no enemy',
  })
  .transform((ability) => ({
    ...ability,
    skill: ability.skill ?? (ability.kind === "spell" ? "magic" : "melee"),
    target: ability.target ?? usualTarget(ability.effects),
    effects: withBoonNames(ability.effects, ability.name),
  }));

export type Ability = z.output<typeof abilitySchema> & { id: string; actions?: InlineScript };

export const fillIn = (message: string, names: Record<"user" | "target" | "ability", string>) =>
  message.replace(PLACEHOLDERS, (_, key: keyof typeof names) => names[key]);

const abilityPreferences = z.record(
  reference("abilities"),
  z.strictObject({
    preference: preference.optional().describe("In place of the ability's."),
    likelihood: percent.optional().describe("In place of the ability's."),
  }),
);

export const abilityPreferenceKeys = {
  abilities: abilityPreferences.default({}).describe("Changes how an NPC chooses among the abilities that it has."),
};

export type Personality = Parsed<typeof abilityPreferenceKeys>;

export const abilityKeys = {
  abilities: z
    .union([
      abilityPreferences,
      z
        .array(reference("abilities"))
        .transform((ids): z.output<typeof abilityPreferences> => Object.fromEntries(ids.map((id) => [id, {}]))),
    ])
    .default({})
    .describe("Besides those of its class: a list, or `{ fireball: { likelihood: 4 } }`."),
  personality: reference("personalities")
    .optional()
    .describe("A file or folder in `personalities/`: how it chats, and numbers that override all others."),
};
