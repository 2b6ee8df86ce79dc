import { z } from "zod";
import type { Minds } from "../../core/behaviours/minds.js";
import type { Creature } from "../../core/creatures/creature.js";
import { timeOfDay, weekdays } from "../../core/day.js";
import { finds, label, looseKey, own, type Parsed, term } from "../../core/vocabulary.js";

const place = label.meta(finds("zone places"));

const entry = z
  .strictObject({
    at: place.optional().describe("Where to be: `zone/place`, or a place that only one zone has."),
    pass: z
      .array(place)
      .min(2)
      .max(20)
      .optional()
      .describe("Places to walk through in turn, between `from` and `until`."),
    do: term
      .meta(finds("activities"))
      .optional()
      .describe("What it does there: any words, one of its `work`, or `work` for any of those."),
    arrive: timeOfDay.optional().describe("When it comes into the zone. Just in time, unless given."),
    from: timeOfDay.describe("When it is there, and begins."),
    until: timeOfDay.optional().describe("When it stops. When it must set off for the next entry, unless given."),
    leave: timeOfDay.optional().describe("When it goes out of the zone."),
    days: weekdays
      .optional()
      .describe("The days on which it begins, such as `monday` or `weekend`. Every day, unless given."),
  })
  .refine(({ at, pass }) => (at === undefined) !== (pass === undefined), 'needs either "at" or "pass"')
  .refine(({ pass, until }) => !pass || until !== undefined, 'needs "until", when the last place is reached')
  .refine(
    ({ pass, arrive, leave }) => !pass || (arrive ?? leave) === undefined,
    'has only "from" and "until" when it is a "pass"',
  );

export type RoutineEntry = z.output<typeof entry>;

const routine = z.array(entry).min(1).max(200);

const work = z.strictObject({
  sign: label.optional().describe("What players are shown. Its name, unless given."),
  serves: z.boolean().default(false).describe("Whether it has all the time in the world for those who talk to it."),
  asleep: z.boolean().default(false).describe("Whether it sees nothing, and cannot be talked to."),
});
export type Work = z.output<typeof work>;

export const routineKeys = {
  routine: routine
    .optional()
    .describe("Its day or its week. It makes this NPC [a person](people.md), who needs no spawn."),
  routines: z
    .record(term.meta(finds("stages")), routine)
    .default({})
    .describe("Routines that take its place, by the stage of this NPC's world plot."),
  unique: z.boolean().default(false).describe("Whether it is a person, and so is saved, though it has no routine."),
  work: z
    .record(term, work)
    .default({})
    .describe("What it can `do` in a routine, besides `sleep` and `serve`. Adds to its type's."),
};

export const COMMON_WORK: Record<string, Work> = {
  sleep: { sign: "asleep", serves: false, asleep: true },
  serve: { sign: "serving", serves: true, asleep: false },
};

export const workNamed = (name: string, known: Record<string, Work>): Work =>
  own(known, name) ?? own(COMMON_WORK, name) ?? { serves: false, asleep: false };

export const serves = (activity: string | undefined, { work }: Parsed<typeof routineKeys>) =>
  activity !== undefined && workNamed(activity, work).serves;

/** The stage of every plot until it is set. */
export const FIRST_STAGE = "start";

/** `subject` is an NPC's id, or `zone/place`. The key is of a player's variables, or the world's. */
export const plotKey = (subject: string) => `plot:${looseKey(subject)}`;

const stage = z.union([term.meta(finds("stages")), z.int().min(0).transform(String)]);

/** A stage for each of some NPCs and places. `mentions` has the loader check them against the whole world. */
export const stages = (mentions: string) =>
  z
    .record(label.meta(finds("self", "npcs", "zone places")), stage)
    .refine((all) => Object.keys(all).length > 0, 'needs an NPC or a place, as in { christine: "missing" }')
    .meta({ mentions });

export const STATES = [
  "idle",
  "working",
  "walking",
  "talking",
  "fighting",
  "fleeing",
  "asleep",
  "unconscious",
  "dead",
] as const;
export type State = (typeof STATES)[number];

export function stateOf(creature: Creature, minds: Minds): State {
  const mind = minds.of(creature);
  const reaction = mind?.decision?.name === "react" ? mind.reaction : undefined;
  if (creature.dead) return "dead";
  if (creature.isUnconscious) return "unconscious";
  if (mind?.decision?.name === "flee" || reaction?.sign === "fleeing") return "fleeing";
  if (creature.isHeldBy("battle")) return "fighting";
  if (creature.isHeldBy("dialog") || reaction?.isIdle) return "talking";
  if (creature.isAsleep) return "asleep";
  if (creature.activity !== undefined && !reaction && !mind?.order) return "working";
  return creature.walk || reaction || mind?.isOnDuty ? "walking" : "idle";
}

/** A few words for onlookers on what an NPC is about. */
export function signOf(npc: Creature, minds: Minds): string | undefined {
  const { activity, traits } = npc;
  const reaction = minds.of(npc)?.reaction;
  if (reaction || activity === undefined) return reaction?.sign;
  return workNamed(activity, traits.work).sign ?? activity;
}
