import { defineFeature } from "../../core/feature.js";
import { TalkTimeLimits, talkTimeKeys, talkTimeRules } from "./talk-time-limits.js";
import * as words from "./words.js";

const declaration = {
  name: "talkLimits",
  needs: ["quests"],
  keys: { npc: talkTimeKeys, rules: talkTimeRules },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    talkLimits: Declared<typeof declaration, { talkTimeLimits: TalkTimeLimits }>;
  }
}

/** How long an NPC that is due elsewhere stays to talk, and how it seeks a player out. */
export const talkLimitsFeature = defineFeature({
  ...declaration,
  words: Object.values(words),
  install(zone) {
    const talkTimeLimits = new TalkTimeLimits(zone);
    return { talkTimeLimits, ...talkTimeLimits.saved };
  },
});
