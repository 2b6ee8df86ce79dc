import type { Feature } from "./core/feature.js";
import { FeatureSet } from "./core/feature-set.js";
import { FEATURES } from "./features/index.js";

export const builtInFeatures = new FeatureSet(FEATURES);

/** A game's own features go before `triggers`, so that scripts hear of things last. */
export function featuresWith(own: readonly Feature[] = []): FeatureSet {
  if (own.some((feature) => !feature?.needs || !feature.install))
    throw new Error("Each of `features` must come from defineFeature.");
  return own.length === 0 ? builtInFeatures : new FeatureSet(FEATURES.toSpliced(-1, 0, ...own));
}
