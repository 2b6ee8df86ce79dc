import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import { keep } from "../../core/saving.js";
import { force, possess, release, why } from "./commands.js";
import { Possessions } from "./possessions.js";

const declaration = {
  name: "operators",
  needs: ["combat"],
  isRequired: true,
  events: {
    possessed: event<{ target: string }>({ audience: "who", durable: false }),
    released: event<{ target: string }>({ audience: "who", durable: false }),
  },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    operators: Declared<typeof declaration, { possessions: Possessions }>;
  }
}

/** Commands by which an operator steers NPCs. */
export const operatorsFeature = defineFeature({
  ...declaration,
  commands: [possess, release, force, why],
  install(zone) {
    const possessions = new Possessions(zone);
    return { possessions, ...keep({ possessions }) };
  },
});
