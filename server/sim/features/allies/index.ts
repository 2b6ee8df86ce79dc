import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import { keep } from "../../core/saving.js";
import { escort, follow } from "./commands.js";
import { callAlliesToFights, companyKeys, followLeader, holdBackFromPeaceful, watchForLeaders } from "./company.js";
import { Followers } from "./followers.js";

const declaration = {
  name: "allies",
  needs: ["movement", "routines", "perception"],
  keys: { npc: companyKeys },
  events: {
    escorted: event<{ target: string }>({ audience: "onlookers", durable: false }),
  },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    allies: Declared<typeof declaration, { followers: Followers }>;
  }
}

/** Following, escorting, and fighting for one another. */
export const alliesFeature = defineFeature({
  ...declaration,
  commands: [follow, escort],
  behaviours: [followLeader],
  install(zone) {
    const followedKinds = new Set<string>();
    watchForLeaders(zone, followedKinds);
    callAlliesToFights(zone, zone.content);
    holdBackFromPeaceful(zone);
    const followers = new Followers(zone);
    return { followers, ...keep({ followedKinds, followers: followers.saved }) };
  },
});
