import { z } from "zod";
import { defineAction } from "../scripts/word.js";

export const openShopAction = defineAction({
  name: "openShop",
  args: z.literal(true),
  sentence: "Show the target its shop, if they are talking to it.",
  performer: "required",
  changes: "world",
  target: "cause",
  run(_, { stage: { conversations, shops }, performer, target }) {
    const conversation = conversations.of(target);
    if (!performer.traits.shop) throw new Error(`${performer.name} has no "shop"`);
    if (conversation?.npc === performer) shops!.open(conversation);
  },
});
