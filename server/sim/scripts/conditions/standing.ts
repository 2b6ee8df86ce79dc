import { z } from "zod";
import { band, isBelow, NEUTRAL } from "../../body/bands.js";
import { reference } from "../../kernel/vocabulary.js";
import { factionMeant } from "../targets.js";
import { defineCondition } from "../words.js";

const limits = z.strictObject({
  with: reference("factions").optional(),
  atLeast: band.default("mostHated"),
  atMost: band.default("hero"),
});

export const standingCondition = defineCondition({
  name: "standing",
  args: z.union([band.transform((atLeast) => limits.parse({ atLeast })), limits]),
  sentence:
    "Their band with the owner's faction is {value} or better, or `{ with, at least, at most }` holds of any faction.",
  isAboutSomeone: true,
  test(wanted, cue) {
    const faction = factionMeant(cue, wanted.with);
    const actual = (faction && cue.subject.bandWith(faction)) ?? NEUTRAL;
    return !isBelow(actual, wanted.atLeast) && !isBelow(wanted.atMost, actual);
  },
});
