import type { z } from "zod";
import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import { looseKey } from "../../core/vocabulary.js";
import { ownerOfCreature } from "../scripts/locator.js";
import type { Script } from "../scripts/script.js";
import { Abilities } from "./abilities.js";
import { type Ability, abilityKeys, abilityPreferenceKeys } from "./ability.js";
import { use } from "./commands.js";
import { checkTagsAndSkills, loadAbilities } from "./load.js";
import { Tactics } from "./tactics.js";
import * as words from "./words.js";

const declaration = {
  name: "abilities",
  needs: ["scripts"],
  keys: {
    npc: abilityKeys,
    player: { abilities: abilityKeys.abilities.describe("A list, besides those of their class.") },
    personality: abilityPreferenceKeys,
  },
  events: {
    used: event<{ ability: string; target: string; damageType: string; area: number; text: string }>({
      audience: "onlookers",
      durable: false,
    }),
    resisted: event<{ ability: string; by: string; text: string }>({ audience: "onlookers", durable: false }),
  },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    abilities: Declared<typeof declaration, { abilities: Abilities }>;
  }
}

declare module "../../core/definitions.js" {
  interface Definitions {
    abilities: ReadonlyMap<string, Ability>;
    personalities: ReadonlyMap<string, z.output<Schemas["personality"]> & PersonalityExtras>;
  }
}

/** What other features load into a personality, besides its keys. */
// biome-ignore lint/suspicious/noEmptyInterface: they add to it
export interface PersonalityExtras {}

/** Spells and skills, and how NPCs choose among them. */
export const abilitiesFeature = defineFeature({
  ...declaration,
  commands: [use],
  words: Object.values(words),
  load: loadAbilities,
  check: checkTagsAndSkills,
  install(zone) {
    const abilities = new Abilities(zone);
    zone.rounds.tactics = new Tactics(zone, abilities);
    abilities.landed.on(({ user, ability: { actions }, centre }) => {
      if (actions) zone.scripts.runner.performSoon(actions as Script, ownerOfCreature(user), centre);
    });
    // An ability's name is a command too: `kick troll`.
    zone.aliases.push((actor, word) =>
      abilities.knownBy(actor).some(({ id }) => looseKey(id) === looseKey(word)) ? "use" : undefined,
    );
    return { abilities };
  },
});
