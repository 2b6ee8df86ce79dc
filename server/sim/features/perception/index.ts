import { defineFeature } from "../../core/feature.js";
import { keep } from "../../core/saving.js";
import { Perception } from "./perception.js";
import { FactionReactions, reactionRules } from "./reactions.js";
import { Sight, sightKeys } from "./sight.js";
import { reactionKeys, witnessKeys } from "./witnessing.js";

const declaration = {
  name: "perception",
  needs: ["fighting", "dialog"],
  isRequired: true,
  keys: { npc: { ...sightKeys, ...witnessKeys }, personality: reactionKeys, rules: reactionRules },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    perception: Declared<typeof declaration, { sight: Sight; perception: Perception }>;
  }
}

/** Whom NPCs notice, and what they do about it. */
export const perceptionFeature = defineFeature({
  ...declaration,
  install(zone) {
    const sight = new Sight(zone, () => zone.definition.tileWidth);
    const perception = new Perception(zone, sight, new FactionReactions(zone, sight, zone.content, zone.rules));
    return {
      sight,
      perception,
      wake: () => perception.wake(),
      ...keep({ perception, reactions: perception.reactions.saved }),
    };
  },
});
