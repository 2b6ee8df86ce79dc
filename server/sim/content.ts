import { z } from "zod";
import { bodyKeys, type Traits } from "./body/creature.js";
import type { Race } from "./body/race.js";
import { type Spawn, spawnKeys } from "./body/spawner.js";
import { combatKeys, combatRules } from "./combat/blow.js";
import type { Door } from "./commands/doors.js";
import { bodyRules } from "./items/bodies.js";
import type { ItemDefinition } from "./items/item.js";
import { lootKeys, lootRules } from "./items/loot-table.js";
import { reference, seconds } from "./kernel/vocabulary.js";
import { fightKeys } from "./mind/fight.js";
import { noticingKeys } from "./mind/noticing.js";
import { wanderKeys } from "./mind/wander.js";
import type { Area } from "./space/area.js";
import type { Spot } from "./space/geometry.js";
import type { Terrain } from "./space/terrain.js";
import { talkRules } from "./talk/conversations.js";
import { type DialogNode, talkKeys } from "./talk/dialog-tree.js";

export const npcSchema = z.strictObject({
  type: reference("npcs").optional().describe("Another NPC file, whose keys this one inherits. `monster` is built in."),
  ...bodyKeys,
  ...spawnKeys,
  ...wanderKeys,
  ...talkKeys,
  ...noticingKeys,
  ...fightKeys,
  ...combatKeys,
  ...lootKeys,
});

const playerSchema = z.strictObject({
  level: z.int().min(1).max(1000).default(1).describe("A new player's level."),
  race: bodyKeys.race,
  speed: bodyKeys.speed.unwrap().default(5).describe("Tiles a second."),
  ...combatKeys,
  damage: combatKeys.damage.unwrap().default(25).describe("As for an NPC."),
  sprites: z.array(reference("pictures")).default([]).describe("Sprite sheets. A player's name picks one."),
});

export const worldSchema = z.strictObject({
  startZone: reference("zones").describe("Where players begin, and revive."),
  player: playerSchema.prefault({}).describe("What every player is like."),
  rules: z
    .strictObject({
      respawn: seconds
        .default(60)
        .describe("The time from an NPC's death to its return, where its spawn does not say."),
      reviveAfter: seconds.default(10).describe("For how long a dead player is a ghost."),
      ...talkRules,
      ...combatRules,
      ...bodyRules,
      ...lootRules,
    })
    .refine(({ minHitChance, maxHitChance }) => minHitChance <= maxHitChance, {
      path: ["minHitChance"],
      error: 'must be at most "max hit chance"',
    })
    .prefault({})
    .describe("The numbers of the game."),
});

export type WorldSettings = z.output<typeof worldSchema>;

export interface ZoneDefinition {
  id: string;
  terrain: Terrain;
  /** In pixels. */
  tileWidth: number;
  view: number;
  start: Spot[];
  /** Places and doors, by the `looseKey` of their names. */
  places: Map<string, Area>;
  doors: Door[];
  spawns: Spawn[];
}

/** Everything that a content folder defines, checked and linked. Each map is keyed by id. */
export interface Definitions {
  world: WorldSettings;
  zones: ReadonlyMap<string, ZoneDefinition>;
  npcs: ReadonlyMap<string, Traits>;
  races: ReadonlyMap<string, Race>;
  items: ReadonlyMap<string, ItemDefinition>;
  /** The first node of each dialog. */
  dialogs: ReadonlyMap<string, DialogNode>;
}
