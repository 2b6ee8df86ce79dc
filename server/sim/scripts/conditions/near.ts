import { z } from "zod";
import { crowd, findCrowd } from "../targets.js";
import { count } from "../values.js";
import { defineCondition } from "../words.js";

export const nearCondition = defineCondition({
  name: "near",
  args: z.union([crowd.shape.who.transform((who) => ({ who, count: 1 })), crowd.extend({ count })]),
  sentence: "{value} is near the script's owner: `player`, `anyone` or an NPC, or `{ who, within, in, count }`.",
  test: (wanted, cue) => findCrowd(cue, wanted).length >= wanted.count,
});
