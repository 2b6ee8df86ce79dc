// Prints docs/reference.md from the schemas that check content: npm run reference
import { z } from "zod";
import { spaced } from "../server/loading/suggest.js";
import { zoneSchema } from "../server/loading/zone-file.js";
import { classSchema } from "../server/sim/body/character-class.js";
import { raceSchema } from "../server/sim/body/race.js";
import { abilitySchema, personalitySchema } from "../server/sim/combat/ability.js";
import { npcSchema, worldSchema } from "../server/sim/content.js";
import { itemSchema } from "../server/sim/items/item.js";
import { lootTableSchema } from "../server/sim/items/loot-table.js";
import { dialogSchema } from "../server/sim/talk/dialog-tree.js";

type Described = z.core.JSONSchema.JSONSchema;

const FILES = {
  "world.lpml": worldSchema,
  "zones/ID/zone.lpml": zoneSchema,
  "npcs/ID.lpml": npcSchema,
  "races/ID.lpml": raceSchema,
  "classes/ID.lpml": classSchema,
  "abilities/ID.lpml": abilitySchema,
  "personalities/ID.lpml": personalitySchema,
  "items/ID.lpml": itemSchema,
  "tables/ID.lpml": lootTableSchema,
  "dialogs/ID.lpml": dialogSchema,
};

function defaultOf({ default: value }: Described, isRequired: boolean): string {
  if (isRequired) return "required";
  return value === undefined || typeof value === "object" ? "" : `\`${JSON.stringify(value)}\``;
}

function rangeOf({ minimum, maximum }: Described): string {
  return minimum !== undefined && maximum !== undefined && maximum < 1e6 ? ` From ${minimum} to ${maximum}.` : "";
}

function rowsOf(schema: Described | boolean | undefined, prefix: string): string[] {
  if (typeof schema !== "object") return [];
  const own = Object.entries((schema.properties ?? {}) as Record<string, Described>).flatMap(([key, inner]) => {
    const name = prefix + spaced(key);
    const fallback = defaultOf(inner, schema.required?.includes(key) ?? false);
    return [`| \`${name}\` | ${fallback} | ${inner.description}${rangeOf(inner)} |`, ...rowsOf(inner, `${name}.`)];
  });
  const entries = rowsOf(schema.items as Described, prefix.replace(/\.$/, "[]."));
  const branches = (schema.anyOf ?? []).flatMap((branch) => rowsOf(branch, prefix));
  return [...own, ...branches, ...entries, ...rowsOf(schema.additionalProperties, `${prefix}NAME.`)];
}

console.log(`# Reference

Every key of every content file. This page is written from the schemas by \`npm run reference\`.
Keys match in any case and with any separators. Chances are percentages, distances are tiles, and times are seconds
unless a key says otherwise.`);

for (const [file, schema] of Object.entries(FILES)) {
  const rows = rowsOf(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }), "");
  console.log(`\n## ${file}\n\n| Key | Default | Meaning |\n|---|---|---|\n${rows.join("\n")}`);
}
