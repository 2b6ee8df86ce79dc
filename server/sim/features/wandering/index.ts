import { defineFeature } from "../../core/feature.js";
import { bringHome, goHome, patrol, patrolKeys, roam } from "./homing.js";
import { Resting, restingRules } from "./resting.js";
import { wanderKeys } from "./wander.js";

const declaration = {
  name: "wandering",
  needs: ["perception"],
  isRequired: true,
  keys: { npc: { ...wanderKeys, ...patrolKeys }, rules: restingRules },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    wandering: Declared<typeof declaration, { resting: Resting }>;
  }
}

/** What NPCs do when left alone: wander, patrol and go home. */
export const wanderingFeature = defineFeature({
  ...declaration,
  behaviours: [goHome, patrol, roam],
  check({ npcFiles, report }) {
    for (const { value, at } of npcFiles.values()) {
      const { maxDelay = 0 } = value.randomMovement ?? {};
      if (maxDelay > 0 && maxDelay <= 30) {
        const advice = `For ${maxDelay} seconds, write ${maxDelay * 1000}.`;
        report(at(["randomMovement", "maxDelay"]), `delays are in milliseconds. ${advice}`, "warning");
      }
    }
  },
  install(zone) {
    zone.minds.waking.on((slept) => bringHome(zone, slept));
    const resting = new Resting(zone);
    return { resting, reload: () => resting.reviewSoon() };
  },
});
