import path from "node:path";
import { classSchema } from "../sim/body/character-class.js";
import { factionSchema } from "../sim/body/faction.js";
import { raceSchema } from "../sim/body/race.js";
import { abilitySchema } from "../sim/combat/ability.js";
import { npcSchema, personalitySchema, worldSchema } from "../sim/content.js";
import { itemSchema } from "../sim/items/item.js";
import { lootTableSchema } from "../sim/items/loot-table.js";
import { questSchema } from "../sim/society/quest.js";
import { dialogSchema } from "../sim/talk/dialog-tree.js";
import { zoneSchema } from "./zones/schema.js";

/** Each kind of content file: where it lies, and its schema. */
export const FILE_KINDS = {
  world: { path: "world", schema: worldSchema },
  zone: { path: "zones/ID/zone", schema: zoneSchema },
  npc: { path: "npcs/ID", schema: npcSchema },
  race: { path: "races/ID", schema: raceSchema },
  class: { path: "classes/ID", schema: classSchema },
  ability: { path: "abilities/ID", schema: abilitySchema },
  personality: { path: "personalities/ID", schema: personalitySchema },
  item: { path: "items/ID", schema: itemSchema },
  table: { path: "tables/ID", schema: lootTableSchema },
  dialog: { path: "dialogs/ID", schema: dialogSchema },
  faction: { path: "factions/ID", schema: factionSchema },
  quest: { path: "quests/ID", schema: questSchema },
};

/** A file's name as builders know it: from the content folder, with `/`. */
export const nameIn = (root: string, file: string) => path.relative(root, file).split(path.sep).join("/");
