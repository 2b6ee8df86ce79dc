import { z } from "zod";
import { reference, seconds } from "../../kernel/vocabulary.js";
import { presentCause } from "../targets.js";
import { count, localDestination } from "../values.js";
import { defineAction } from "../words.js";

const details = z.strictObject({
  npc: reference("npcs").meta({ mentions: "npc" }),
  count,
  at: localDestination.optional(),
  attack: z.boolean().default(false),
  lasts: seconds.default(600),
});

export const createMobileAction = defineAction({
  name: "createMobile",
  args: z.union([
    reference("npcs")
      .meta({ mentions: "npc" })
      .transform((npc) => details.parse({ npc })),
    details,
  ]),
  sentence:
    "Create the NPC {value} nearby, or `{ npc, count, at, attack, lasts }`. With `attack` it sets on whoever set the script off. It goes after `lasts` seconds (600), once out of a fight.",
  run({ npc, count, at, attack, lasts }, act) {
    const { stage, owner } = act;
    const spot = at === undefined ? owner.spot : stage.locate(at).spot;
    for (let made = 0; made < count; made++) {
      const created = stage.spawner.summon(npc, spot, lasts);
      const enemy = attack && presentCause(act);
      if (created && enemy) stage.fights.engage(created, enemy);
    }
  },
});
