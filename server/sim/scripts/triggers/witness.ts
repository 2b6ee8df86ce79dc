import { z } from "zod";
import { defineTrigger } from "../words.js";

export const witnessTrigger = defineTrigger({
  name: "witness",
  args: z.enum(["murder", "body", "theft"]).optional(),
  sentence:
    "When it sees {value}: a `murder`, a `body` or a `theft`, or any. The cause is the culprit, if it saw them.",
  owners: ["creature"],
  hasCause: true,
  listen({ crimes, whereabouts }, raise) {
    crimes.seen.on(({ witness, sight, culprit }) =>
      raise(whereabouts.ownersOf(witness), { cause: culprit, matches: (wanted) => (wanted ?? sight) === sight }),
    );
  },
});
