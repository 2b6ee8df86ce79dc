import { z } from "zod";
import { opinionChange } from "../../body/bands.js";
import { reference } from "../../kernel/vocabulary.js";
import { factionMeant } from "../targets.js";
import { defineAction } from "../words.js";

export const changeOpinionAction = defineAction({
  name: "changeOpinion",
  args: z.union([opinionChange, z.record(reference("factions"), opinionChange)]),
  sentence: "Change what the owner's faction thinks of the target by {value}, or any faction's: `{ hometown: -200 }`.",
  target: "cause",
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
