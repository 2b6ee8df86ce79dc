import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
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
    watchForLeaders(zone);
    callAlliesToFights(zone, zone.content);
    holdBackFromPeaceful(zone);
    return { followers: new Followers(zone) };
  },
});
