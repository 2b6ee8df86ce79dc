import { FeatureSet } from "./core/feature-set.js";
import { FEATURES } from "./features/index.js";

export const builtInFeatures = new FeatureSet(FEATURES);
export const { npc: npcSchema, personality: personalitySchema, world: worldSchema } = builtInFeatures.schemas;
