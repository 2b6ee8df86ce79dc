import { z } from "zod";
import { timeOfDay, weekdays } from "../../core/day.js";
import { finds, label, own, type Parsed, term } from "../../core/vocabulary.js";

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

declare module "../../core/creatures/creature.js" {
  interface Traits extends Parsed<typeof routineKeys> {}
}

export const COMMON_WORK: Record<string, Work> = {
  sleep: { sign: "asleep", serves: false, asleep: true },
  serve: { sign: "serving", serves: true, asleep: false },
};

export const workNamed = (name: string, known: Record<string, Work>): Work =>
  own(known, name) ?? own(COMMON_WORK, name) ?? { serves: false, asleep: false };

export const serves = (activity: string | undefined, { work }: Parsed<typeof routineKeys>) =>
  activity !== undefined && workNamed(activity, work).serves;
