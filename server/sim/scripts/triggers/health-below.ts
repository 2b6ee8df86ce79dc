import { percent } from "../../kernel/vocabulary.js";
import { defineTrigger } from "../words.js";

export const healthBelowTrigger = defineTrigger({
  name: "healthBelow",
  args: percent.min(1),
  sentence: "When a blow takes its health below {value}.",
  owners: ["creature", "item"],
  hasCause: true,
  listen({ wounds, whereabouts }, raise) {
    wounds.hurt.on(({ victim, attacker, before, after }) => {
      raise(whereabouts.ownersOf(victim), { cause: attacker, matches: (level) => before >= level && after < level });
    });
  },
});
