import { defineFeature } from "../../core/feature.js";
import { bringHome, goHome, patrol, patrolKeys, roam } from "./homing.js";
import { wanderKeys } from "./wander.js";

const declaration = {
  name: "wandering",
  needs: ["perception"],
  keys: { npc: { ...wanderKeys, ...patrolKeys } },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    wandering: Declared<typeof declaration>;
  }
}

/** What NPCs do when left alone: wander, patrol and go home. */
export const wanderingFeature = defineFeature({
  ...declaration,
  behaviours: [goHome, patrol, roam],
  install(zone) {
    zone.minds.waking.on((slept) => bringHome(zone, slept));
    return {};
  },
});
