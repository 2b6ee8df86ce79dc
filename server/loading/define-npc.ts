import type { z } from "zod";
import type { npcSchema } from "../sim/content.js";

/** The keys of an NPC's file, in camel case. In code, loot entries and parts of decisions may be functions too. */
export type NpcKeys = Partial<z.input<typeof npcSchema>>;

export interface NpcInCode {
  readonly id: string;
  readonly keys: NpcKeys;
}

/**
 * An NPC or a type, for `loadContent(dir, { npcs })`. It is checked like a file named `id`, and files can spawn it
 * or inherit from it. A plain entry of its `loot` always drops, unless it sets `lootChance`.
 */
export function defineNpc(id: string, keys: NpcKeys): NpcInCode {
  return { id, keys: keys.loot === undefined ? keys : { lootChance: 100, ...keys } };
}
