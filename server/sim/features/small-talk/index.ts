import { defineFeature } from "../../core/feature.js";
import { keep } from "../../core/saving.js";
import { NpcTalks, SmallTalk, smallTalkKeys, smallTalkRules } from "./small-talk.js";

const declaration = {
  name: "smallTalk",
  needs: ["routines", "wandering"],
  keys: { npc: smallTalkKeys, rules: smallTalkRules },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    smallTalk: Declared<typeof declaration, { npcTalks: NpcTalks }>;
  }
}

/** NPCs who stop to talk to each other. */
export const smallTalkFeature = defineFeature({
  ...declaration,
  install(zone) {
    const npcTalks = new NpcTalks(zone);
    return { npcTalks, ...keep({ smallTalk: new SmallTalk(zone, npcTalks) }) };
  },
});
