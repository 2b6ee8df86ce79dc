import { z } from "zod";
import { bandRules } from "./creatures/bands.js";
import { bodyKeys, type Traits } from "./creatures/creature.js";
import type { Faction } from "./creatures/faction.js";
import type { CharacterClass, Race } from "./creatures/race.js";
import { type Spawn, spawnKeys, spawnRules } from "./creatures/spawner.js";
import { dayKeys } from "./day.js";
import type { AllDeclared } from "./needs.js";
import type { Area } from "./space/area.js";
import type { Spot } from "./space/geometry.js";
import type { Terrain } from "./space/terrain.js";
import { formerlyKeys, type Parsed, percent, reference } from "./vocabulary.js";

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

export interface Door {
  name: string;
  area: Area;
  /** Where it comes out. */
  to: { zone: string; x: number; y: number };
}

/** A named place. A tile's room is the smallest one that holds it, and with none it is the zone. */
export interface Room {
  readonly name: string;
  readonly area: Area;
}

export interface Layout {
  readonly id: string;
  readonly title: string;
  /** Smallest first. */
  readonly rooms: readonly Room[];
  readonly start: readonly Spot[];
}

/** Everything that a content folder defines, checked and linked. Each map is keyed by id, and features add their own. */
export interface Definitions {
  world: WorldSettings;
  zones: ReadonlyMap<string, ZoneDefinition>;
  npcs: ReadonlyMap<string, Traits>;
  races: ReadonlyMap<string, Race>;
  classes: ReadonlyMap<string, CharacterClass>;
  factions: ReadonlyMap<string, Faction>;
}

export const coreKeys = {
  npc: {
    type: reference("npcs").optional().describe("Another NPC, whose keys this one inherits. `monster` is built in."),
    ...bodyKeys,
    ...formerlyKeys,
    ...spawnKeys,
  },
  personality: {},
  player: {},
  rules: {
    ...spawnRules,
    ...bandRules,
    defaultRace: bodyKeys.race.describe("The race of an NPC that names none."),
    reach: z.int().min(1).max(16).default(3).describe("From how many tiles a player can talk and take."),
  },
};

/** The schemas of the files whose keys come from features. */
export function schemasWith(
  keys: { [File in keyof typeof coreKeys]: AllDeclared<File> },
  checkRules: (rules: never) => { key: string; message: string }[],
) {
  const rules = z.strictObject({ ...coreKeys.rules, ...keys.rules }).superRefine((all, context) => {
    for (const { key, message } of checkRules(all as never)) context.addIssue({ code: "custom", path: [key], message });
  });
  const npc = z.strictObject({ ...coreKeys.npc, ...keys.npc });
  return {
    npc,
    /** A file that serves only as a type needs no name. */
    npcFile: npc.partial({ name: true }),
    personality: z.strictObject({ ...keys.personality }),
    world: z.strictObject({
      startZone: reference("zones").describe("Where players begin, and revive."),
      ...dayKeys,
      player: z
        .strictObject({ ...keys.player })
        .prefault({})
        .describe("What every player is like."),
      rules: rules.prefault({}).describe("The numbers of the game."),
    }),
  };
}

export type Schemas = ReturnType<typeof schemasWith>;
export type WorldSettings = z.output<Schemas["world"]>;
export type Rules = WorldSettings["rules"];
