import { defineFeature } from "../../core/feature.js";
import { accept, give } from "./commands.js";

const declaration = {
  name: "giving",
  needs: ["quests"],
} as const;

declare module "../../core/needs.js" {
  interface Features {
    giving: Declared<typeof declaration>;
  }
}

/** Handing things to players and to NPCs. */
export const givingFeature = defineFeature({
  ...declaration,
  commands: [give, accept],
  install: () => ({}),
});
