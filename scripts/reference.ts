// Prints docs/reference.md from the schemas that check content: npm run reference
import { z } from "zod";
import { fileKinds } from "../server/loading/file-kinds.js";
import { builtInFeatures } from "../server/sim/content.js";
import { spaced } from "../server/sim/core/vocabulary.js";
import { Grammar } from "../server/sim/features/scripts/grammar.js";
import type { AnyWord } from "../server/sim/features/scripts/word.js";

type Described = z.core.JSONSchema.JSONSchema;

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

Every key of every content file, and every word of [a script](scripts.md).
This page is written from the schemas by \`npm run reference\`.
Keys match in any case and with any separators. Chances are percentages, distances are tiles, and times are seconds
unless a key says otherwise.`);

for (const { path, schema } of Object.values(fileKinds(builtInFeatures))) {
  const rows = rowsOf(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }), "");
  console.log(`\n## ${path}.lpml\n\n| Key | Default | Meaning |\n|---|---|---|\n${rows.join("\n")}`);
}

const OWNERS = { creature: "NPC, race, class", item: "item", place: "place", zone: "zone" };

function wordRow({ name, sentence, owners }: AnyWord): string {
  const meaning = sentence.replaceAll("{value}", "VALUE");
  return `| \`${spaced(name)}\` | ${owners?.map((owner) => OWNERS[owner]).join(", ") ?? "any"} | ${meaning} |`;
}

const { triggers, conditions, actions } = new Grammar(builtInFeatures);
for (const [title, words] of Object.entries({ Triggers: triggers, Conditions: conditions, Actions: actions })) {
  console.log(`\n## ${title}\n\n| Word | Owner | Meaning |\n|---|---|---|\n${words.map(wordRow).join("\n")}`);
}
