import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import { keep } from "../../core/saving.js";
import { look, score } from "./commands.js";
import { Players, playerKeys, playerRules } from "./players.js";

const declaration = {
  name: "players",
  needs: ["movement", "abilities"],
  isRequired: true,
  keys: { player: playerKeys, rules: playerRules },
  events: {
    revived: event<object>({ audience: "who", durable: false }),
  },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    players: Declared<typeof declaration, { players: Players }>;
  }
}

/** How players come, go, die and revive. */
export const playersFeature = defineFeature({
  ...declaration,
  commands: [look, score],
  install(zone) {
    const { kernel, population, inventories, doors, content } = zone;
    const players = new Players(kernel, population, inventories, doors, content);
    return { players, ...keep({ players }) };
  },
});
