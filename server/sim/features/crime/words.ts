import { z } from "zod";
import { CRIMES } from "../factions/standings.js";
import { defineCondition, defineTrigger } from "../scripts/word.js";

export const witnessTrigger = defineTrigger({
  name: "witness",
  args: z.enum(["murder", "body", "theft"]).optional(),
  sentence:
    "When it sees {value}: a `murder`, a `body` or a `theft`, or any. The cause is the culprit, if it saw them.",
  owners: ["creature"],
  hasCause: true,
  listen({ crimes, locator }, raise) {
    crimes!.seen.on(({ witness, sight, culprit }) =>
      raise(locator.ownersOf(witness), { cause: culprit, matches: (wanted) => (wanted ?? sight) === sight }),
    );
  },
});

export const suspectedCondition = defineCondition({
  name: "suspected",
  args: z.union([z.literal(true), z.enum(CRIMES)]),
  sentence: "The owner has seen or heard that they did {value}: `murder`, `assault`, `theft`, or `true` for any.",
  owners: ["creature"],
  isAboutSomeone: true,
  test: (wanted, { stage, owner, subject }) =>
    stage.npcMemory
      .rumoursOf(owner.creature!)
      .some(({ crime, culprit }) => culprit?.identity === subject.identity && (wanted === true || wanted === crime)),
});
