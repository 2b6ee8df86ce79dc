import { path } from "../formats/platform.js";
import { factionSchema } from "../sim/core/creatures/faction.js";
import { classSchema, raceSchema } from "../sim/core/creatures/race.js";
import type { FeatureSet } from "../sim/core/feature-set.js";
import { abilitySchema } from "../sim/features/abilities/ability.js";
import { dialogSchema } from "../sim/features/dialog/dialog-tree.js";
import { itemSchema } from "../sim/features/items/item.js";
import { lootTableSchema } from "../sim/features/loot/loot-table.js";
import { questSchema } from "../sim/features/quests/quest.js";
import { zoneSchema } from "./zones/schema.js";

/** Each kind of content file: where it lies, and its schema. */
export const fileKinds = ({ schemas }: FeatureSet) => ({
  world: { path: "world", schema: schemas.world },
  zone: { path: "zones/ID/zone", schema: zoneSchema },
  npc: { path: "npcs/ID", schema: schemas.npc },
  race: { path: "races/ID", schema: raceSchema },
  class: { path: "classes/ID", schema: classSchema },
  ability: { path: "abilities/ID", schema: abilitySchema },
  personality: { path: "personalities/ID", schema: schemas.personality },
  item: { path: "items/ID", schema: itemSchema },
  table: { path: "tables/ID", schema: lootTableSchema },
  dialog: { path: "dialogs/ID", schema: dialogSchema },
  faction: { path: "factions/ID", schema: factionSchema },
  quest: { path: "quests/ID", schema: questSchema },
});

/** A file's name as builders know it: from the content folder, with `/`. */
export const nameIn = (root: string, file: string) => path.relative(root, file).split(path.sep).join("/");
