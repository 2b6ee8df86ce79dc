import { z } from "zod";
import { bandRules } from "./body/bands.js";
import type { CharacterClass } from "./body/character-class.js";
import { bodyKeys, type Handle, MAX_LEVEL, type Traits } from "./body/creature.js";
import type { Faction } from "./body/faction.js";
import type { Race } from "./body/race.js";
import { type Spawn, spawnKeys, spawnRules } from "./body/spawner.js";
import { type Ability, abilityKeys, leaningKeys, type Personality } from "./combat/ability.js";
import { advancementKeys, advancementRules } from "./combat/advancement.js";
import { roundRules } from "./combat/rounds.js";
import { combatKeys, statRules } from "./combat/stats.js";
import type { Door } from "./commands/doors.js";
import { arrestRules } from "./crime/arrests.js";
import { witnessRules } from "./crime/crimes.js";
import { fineRules } from "./crime/fines.js";
import { misdeedRules, victimKeys } from "./crime/misdeeds.js";
import { smallTalkKeys, smallTalkRules } from "./crime/small-talk.js";
import { coinRules } from "./items/bag.js";
import { bodyRules } from "./items/bodies.js";
import { inventoryKeys, valueRules } from "./items/inventories.js";
import { lootKeys } from "./items/loot-table.js";
import type { Drops } from "./items/looting.js";
import { dayKeys } from "./kernel/day.js";
import { formerlyKeys } from "./kernel/formerly.js";
import { code, type Parsed, percent, reference, scriptKeys, seconds } from "./kernel/vocabulary.js";
import { companyKeys } from "./mind/company.js";
import { decisionKeys } from "./mind/custom-decision.js";
import { escortRules } from "./mind/escorts.js";
import { fightKeys } from "./mind/fight.js";
import { flightKeys } from "./mind/flight.js";
import { patrolKeys } from "./mind/homing.js";
import { leashKeys, leashRules } from "./mind/leashes.js";
import { reactionRules } from "./mind/reactions.js";
import { sightKeys } from "./mind/sight.js";
import { wanderKeys } from "./mind/wander.js";
import { mannerKeys, mannerRules } from "./people/manners.js";
import type { Census } from "./people/person.js";
import { routineKeys } from "./people/routine.js";
import type { Renames } from "./renames.js";
import type { Layout } from "./scripts/locator.js";
import { scriptRules } from "./scripts/rules.js";
import type { Scriptbook } from "./scripts/script.js";
import type { Quest } from "./society/quest.js";
import { standingRules } from "./society/standings.js";
import { reactionKeys, witnessKeys } from "./society/witnessing.js";
import type { Area } from "./space/area.js";
import type { Terrain } from "./space/terrain.js";
import { type Chatter, chatKeys } from "./talk/chats.js";
import { talkRules } from "./talk/conversations.js";
import { type DialogNode, talkKeys } from "./talk/dialog-tree.js";
import type { Responder } from "./talk/questions.js";
import { shopKeys, shopRules } from "./talk/shop.js";
import { topicKeys } from "./talk/topics.js";

const hookKeys = {
  data: z.record(z.string(), z.unknown()).default({}).describe("Free-form, for a game's own code to read."),
  setup: code<(npc: Handle) => void>()
    .optional()
    .describe("In code only. Called for each new NPC once its keys are applied, after the hooks of its types."),
};

declare module "./body/creature.js" {
  interface Traits extends Parsed<typeof hookKeys> {}
}

export const npcSchema = z.strictObject({
  type: reference("npcs").optional().describe("Another NPC, whose keys this one inherits. `monster` is built in."),
  ...bodyKeys,
  ...formerlyKeys,
  ...spawnKeys,
  ...wanderKeys,
  ...patrolKeys,
  ...companyKeys,
  ...talkKeys,
  ...topicKeys,
  ...shopKeys,
  ...routineKeys,
  ...mannerKeys,
  ...witnessKeys,
  ...victimKeys,
  ...smallTalkKeys,
  ...sightKeys,
  ...leashKeys,
  ...fightKeys,
  ...flightKeys,
  ...combatKeys,
  ...abilityKeys,
  ...decisionKeys,
  ...inventoryKeys,
  ...lootKeys,
  ...advancementKeys,
  ...scriptKeys,
  ...hookKeys,
});

export const personalitySchema = z.strictObject({ ...leaningKeys, ...chatKeys, ...reactionKeys });

const playerSchema = z.strictObject({
  level: z.int().min(1).max(MAX_LEVEL).default(1).describe("A new player's level."),
  race: bodyKeys.race,
  class: bodyKeys.class,
  speed: bodyKeys.speed.unwrap().default(5).describe("Tiles a second."),
  ...combatKeys,
  damage: combatKeys.damage.unwrap().default(25).describe("As for an NPC."),
  abilities: abilityKeys.abilities.describe("A list, besides those of their class."),
  ...inventoryKeys,
  sprites: z.array(reference("pictures")).default([]).describe("Sprite sheets. A player's name picks one."),
});

export const worldSchema = z.strictObject({
  startZone: reference("zones").describe("Where players begin, and revive."),
  ...dayKeys,
  player: playerSchema.prefault({}).describe("What every player is like."),
  rules: z
    .strictObject({
      ...spawnRules,
      reviveAfter: seconds.default(10).describe("For how long a dead player is a ghost."),
      defaultRace: bodyKeys.race.describe("The race of an NPC that names none."),
      ...talkRules,
      ...roundRules,
      ...statRules,
      ...advancementRules,
      ...bodyRules,
      ...valueRules,
      ...coinRules,
      ...scriptRules,
      ...bandRules,
      ...standingRules,
      ...reactionRules,
      ...leashRules,
      ...shopRules,
      ...escortRules,
      ...mannerRules,
      ...witnessRules,
      ...misdeedRules,
      ...fineRules,
      ...arrestRules,
      ...smallTalkRules,
    })
    .refine(({ minHitChance, maxHitChance }) => minHitChance <= maxHitChance, {
      path: ["minHitChance"],
      error: 'must be at most "max hit chance"',
    })
    .prefault({})
    .describe("The numbers of the game."),
});

export type WorldSettings = z.output<typeof worldSchema>;

/** The keys of a zone's file that reach its definition as they are. The others place things on its map. */
export const zoneKeys = {
  view: z.int().min(1).max(64).default(16).describe("How many tiles a player sees."),
  diagonals: z.boolean().default(false).describe("Whether creatures may step diagonally. They never cut a corner."),
  indoors: z.boolean().default(false).describe("Whether it is drawn the same by day and by night."),
  gloom: percent
    .default(0)
    .describe("How dark it is drawn at any hour, away from the player's own light. 100 is black."),
};

export interface ZoneDefinition extends Layout, Parsed<typeof zoneKeys> {
  terrain: Terrain;
  /** In pixels. */
  tileWidth: number;
  /** Places and doors, by the `looseKey` of their names. */
  places: Map<string, Area>;
  doors: Door[];
  spawns: Spawn[];
}

/** Everything that a content folder defines, checked and linked. Each map is keyed by id. */
export interface Definitions extends Drops {
  world: WorldSettings;
  scripts: Scriptbook;
  zones: ReadonlyMap<string, ZoneDefinition>;
  npcs: ReadonlyMap<string, Traits>;
  races: ReadonlyMap<string, Race>;
  classes: ReadonlyMap<string, CharacterClass>;
  abilities: ReadonlyMap<string, Ability>;
  personalities: ReadonlyMap<string, Personality & Chatter & Parsed<typeof reactionKeys>>;
  responders: ReadonlyMap<string, Responder>;
  /** The first node of each dialog. */
  dialogs: ReadonlyMap<string, DialogNode>;
  factions: ReadonlyMap<string, Faction>;
  people: Census;
  renames: Renames;
  quests: ReadonlyMap<string, Quest>;
  /** By kind of NPC: the quests that it gives, or has a part in by talking. */
  questsWith: ReadonlyMap<string, readonly Quest[]>;
  /** By item: the least that any shop lists it for. */
  lowestPrices: ReadonlyMap<string, number>;
}
