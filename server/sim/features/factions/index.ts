import { factionSchema } from "../../core/creatures/faction.js";
import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import { keep } from "../../core/saving.js";
import { standing } from "./commands.js";
import { recordMemories } from "./facts.js";
import { Gifts } from "./gifts.js";
import { NpcMemory } from "./npc-memory.js";
import { PendingReputation } from "./pending-reputation.js";
import { Standings, standingRules } from "./standings.js";
import * as words from "./words.js";

const declaration = {
  name: "factions",
  needs: ["scripts"],
  keys: { rules: standingRules },
  events: {
    /** A faction's opinion of a player changed, by 0 if they have just met. `was` is the band before. */
    judged: event<{ faction: string; name: string; change: number; opinion: number; band: string; was: string }>({
      audience: "who",
      durable: true,
    }),
  },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    factions: Declared<
      typeof declaration,
      { standings: Standings; pendingReputation: PendingReputation; npcMemory: NpcMemory; gifts: Gifts }
    >;
  }
}

/** What factions think of players, and what NPCs remember of them. */
export const factionsFeature = defineFeature({
  ...declaration,
  commands: [standing],
  words: Object.values(words),
  check({ read, report }) {
    for (const [id, { value, at }] of read("factions", factionSchema))
      if (Object.hasOwn(value.opinions, id))
        report(at(["opinions", id], "key"), "a faction always thinks the world of itself. Remove this.");
  },
  install(zone) {
    const standings = new Standings(zone);
    const pendingReputation = new PendingReputation(zone.with({ standings }));
    const npcMemory = new NpcMemory(zone);
    const parts = { standings, pendingReputation, npcMemory };
    const gifts = new Gifts(zone.with(parts));
    recordMemories(zone.with(parts));
    return {
      ...parts,
      gifts,
      ...keep({ gifts }),
      responsesTo: (key) => pendingReputation.responsesTo(key),
    };
  },
});
