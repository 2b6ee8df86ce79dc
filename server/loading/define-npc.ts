import type { z } from "zod";
import type { CustomKeys } from "../sim/api/types.js";
import type { Schemas } from "../sim/core/definitions.js";
import { hasChance } from "../sim/features/loot/loot-table.js";

/** The keys of an NPC's file, in camel case. In code, loot entries and parts of decisions may be functions too. */
export type NpcKeys = Partial<z.input<Schemas["npc"]> & CustomKeys>;

export interface NpcInCode {
  readonly id: string;
  readonly keys: NpcKeys;
}

/**
 * An NPC or a type, for `loadContent(dir, { npcs })`. It is checked like a file named `id`, and files can spawn it
 * or inherit from it. A plain entry of its `loot` always drops, unless it sets `lootChance`.
 */
export function defineNpc(id: string, keys: NpcKeys): NpcInCode {
  const entries = typeof keys.loot === "string" ? [keys.loot] : keys.loot;
  if (!Array.isArray(entries) || keys.lootChance !== undefined) return { id, keys };
  const loot = entries.map((entry) => (hasChance(entry) ? entry : [entry, 100]));
  return { id, keys: { ...keys, loot: loot as NpcKeys["loot"] } };
}
