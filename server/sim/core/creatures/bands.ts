import { z } from "zod";
import { text } from "../text.js";

export const MAX_OPINION = 5000;
export const opinion = z.number().min(-MAX_OPINION).max(MAX_OPINION);
export const opinionChange = z
  .number()
  .min(-2 * MAX_OPINION)
  .max(2 * MAX_OPINION);

/** From the worst to the best. */
export const BANDS = [
  "mostHated",
  "killOnSight",
  "hostile",
  "unfriendly",
  "distrustful",
  "cordial",
  "friendly",
  "hero",
] as const;
export type Band = (typeof BANDS)[number];
export const band = z.enum(BANDS);

/** How an NPC with no faction treats everyone. */
export const NEUTRAL: Band = "cordial";

export const isBelow = (one: Band, other: Band) => BANDS.indexOf(one) < BANDS.indexOf(other);

const from = (lowest: number) => opinion.default(lowest).describe("The lowest opinion in the band.");

export const bandRules = {
  bands: z
    .strictObject({
      killOnSight: from(-4500),
      hostile: from(-3000),
      unfriendly: from(-1500),
      distrustful: from(0),
      cordial: from(1500),
      friendly: from(3000),
      hero: from(4500),
    })
    .refine(
      (bounds) => Object.values(bounds).every((bound, index, all) => index === 0 || bound > all[index - 1]!),
      'must rise from "kill on sight" to "hero"',
    )
    .prefault({})
    .describe("Where each band of opinion begins. Below them all is `most hated`."),
};

export type Bounds = z.output<typeof bandRules.bands>;

export function bandAt(value: number, bounds: Bounds): Band {
  let rank = BANDS.length - 1;
  while (rank > 0 && value < bounds[BANDS[rank] as keyof Bounds]) rank--;
  return BANDS[rank]!;
}

/** Something that an NPC says: one text, or a text for each of some bands. */
export const line = z.union([
  text,
  z.partialRecord(band, text).refine((texts) => Object.keys(texts).length > 0, 'needs a band, such as "cordial"'),
]);
export type Line = z.output<typeof line>;

/** Whether it has a text for players whom the NPC dislikes too much to talk to. */
export const isForDisliked = (said: Line | undefined) =>
  typeof said === "object" && BANDS.some((each) => isBelow(each, "distrustful") && said[each] !== undefined);

/** A text serves its own band and those above it, and the lowest serves those below too. */
export function textFor(said: Line, listener: Band): string {
  if (typeof said === "string") return said;
  const given = BANDS.filter((each) => said[each] !== undefined);
  return said[given.findLast((each) => !isBelow(listener, each)) ?? given[0]!]!;
}
