import { raceSchema } from "../../core/creatures/race.js";
import type { Definitions } from "../../core/definitions.js";
import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import type { Checked, Load } from "../../core/load.js";
import { keep } from "../../core/saving.js";
import { itemSchema } from "../items/item.js";
import { Advancement, advancementKeys, advancementRules } from "./advancement.js";
import { Damage } from "./damage.js";
import { Fights } from "./fights.js";
import { Reach } from "./reach.js";
import { Rounds, roundKeys, roundRules } from "./rounds.js";
import { combatKeys, reachKeys, Stats, statRules } from "./stats.js";
import { savedMercy } from "./targeting.js";
import { Windups } from "./windups.js";
import * as words from "./words.js";

const declaration = {
  name: "combat",
  needs: ["items"],
  keys: {
    npc: { ...combatKeys, ...reachKeys, ...roundKeys, ...advancementKeys },
    player: { ...combatKeys, damage: combatKeys.damage.unwrap().default(25).describe("As for an NPC.") },
    rules: { ...roundRules, ...statRules, ...advancementRules },
  },
  events: {
    engaged: event<{ target: string }>({ audience: "onlookers", durable: false }),
    /** A blow has begun. Unless `who` dies or leaves, a `hit` or a `missed` follows within `seconds`. */
    windup: event<{ target: string; seconds: number }>({ audience: "onlookers", durable: false }),
    /** `weapon` is an ability's name if `ability` is there. `free` marks the two strikes of an NPC that remembers. */
    hit: event<{
      target: string;
      damage: number;
      damageType: string;
      weapon: string;
      part?: string;
      ability?: string;
      free?: true;
    }>({ audience: "onlookers", durable: false }),
    /** `interrupted` marks a wind-up that was cut short. */
    missed: event<{ target: string; ability?: string; free?: true; interrupted?: true }>({
      audience: "onlookers",
      durable: false,
    }),
    healed: event<{ target: string; amount: number }>({ audience: "onlookers", durable: false }),
    died: event<{ by: string }>({ audience: "onlookers", durable: false }),
    earned: event<{ experience: number }>({ audience: "who", durable: true }),
    trained: event<{ skill: string; level: number }>({ audience: "who", durable: true }),
    advanced: event<{ level: number }>({ audience: "onlookers", durable: true }),
  },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    combat: Declared<
      typeof declaration,
      {
        stats: Stats;
        fights: Fights;
        damage: Damage;
        advancement: Advancement;
        weaponReach: Reach;
        windups: Windups;
        rounds: Rounds;
      }
    >;
  }
}

/** Those that something in the world deals. */
export function damageTypesOf({ npcs, items, abilities, world }: Definitions): Set<string> {
  const weapons = [...npcs.values(), ...items.values(), world.player].map(({ weaponType }) => weaponType);
  const ofAbilities = [...abilities.values()].map(({ damageType }) => damageType);
  return new Set(["bludgeoning", "slashing", "piercing", ...weapons, ...ofAbilities]);
}

/** Any word is a damage type, so a misspelt one would do nothing. */
function checkDamageTypes({ content, worldFile, npcFiles, read, report, suggest }: Load): void {
  if (!worldFile) return;
  const dealt = damageTypesOf(content);
  const check = ({ value, at }: Checked<{ resistances: object; weaknesses?: object }>) => {
    for (const key of ["resistances", "weaknesses"] as const)
      for (const type of Object.keys(value[key] ?? {}).filter((type) => !dealt.has(type)))
        report(at([key, type], "key"), `nothing deals "${type}" damage. ${suggest(type, dealt)}`.trim(), "warning");
  };
  for (const files of [read("races", raceSchema), npcFiles, read("items", itemSchema)]) files.forEach(check);
}

/** Who fights whom, their blows, and what comes of those. */
export const combatFeature = defineFeature({
  ...declaration,
  checkRules: ({ minHitChance, maxHitChance }) =>
    minHitChance > maxHitChance ? { key: "minHitChance", message: 'must be at most "max hit chance"' } : undefined,
  words: Object.values(words),
  check: checkDamageTypes,
  install(zone) {
    const { kernel, population, inventories, rules } = zone;
    const stats = new Stats(inventories, rules);
    const fights = new Fights(kernel, population);
    const damage = new Damage(kernel, population, fights, stats);
    const advancement = new Advancement(kernel, population, stats, damage, rules);
    const windups = new Windups(zone.with({ fights }));
    const parts = { stats, fights, damage, advancement, windups, weaponReach: new Reach(zone, stats) };
    const rounds = new Rounds(zone.with(parts));
    const saved = { fights: fights.saved, damage: damage.saved, rounds: rounds.saved, mercy: savedMercy(zone) };
    return { ...parts, rounds, ...keep({ ...saved, windups: windups.saved }) };
  },
});
