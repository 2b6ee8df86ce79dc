import { z } from "zod";
import { band, isBelow, NEUTRAL, opinionChange } from "../../core/creatures/bands.js";
import { reference } from "../../core/vocabulary.js";
import { factionMeant } from "../scripts/targets.js";
import { defineAction, defineCondition } from "../scripts/word.js";

export const factionCondition = defineCondition({
  name: "faction",
  args: reference("factions"),
  sentence: "They are a member of {value}.",
  isAboutSomeone: true,
  test: (id, { subject }) => subject.faction?.id === id,
});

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
  withFactionNamed: (wanted) => (wanted.with ? undefined : '{ with: "hometown", at least: "friendly" }'),
  test(wanted, cue) {
    const faction = factionMeant(cue, wanted.with);
    const actual = (faction && cue.subject.bandWith(faction)) ?? NEUTRAL;
    return !isBelow(actual, wanted.atLeast) && !isBelow(wanted.atMost, actual);
  },
});

export const changeOpinionAction = defineAction({
  name: "changeOpinion",
  args: z.union([opinionChange, z.record(reference("factions"), opinionChange)]),
  sentence: "Change what the owner's faction thinks of the target by {value}, or any faction's: `{ hometown: -200 }`.",
  target: "cause",
  withFactionNamed: (changes) => (typeof changes === "number" ? `{ hometown: ${changes} }` : undefined),
  defer(changes, act) {
    const faction = factionMeant(act, undefined);
    return typeof changes === "number" ? faction && { [faction.id]: changes } : changes;
  },
  run(changes, act) {
    for (const [id, amount] of typeof changes === "number"
      ? [[undefined, changes] as const]
      : Object.entries(changes)) {
      const faction = factionMeant(act, id);
      if (!faction) throw new Error(`${act.owner.name} has no faction. Name one, as in { hometown: ${amount} }`);
      act.stage.standings.change(act.target, faction, amount);
    }
  },
});
