import { z } from "zod";
import { spaced } from "../sim/core/vocabulary.js";
import type { Grammar } from "../sim/features/scripts/grammar.js";
import { fileKinds } from "./file-kinds.js";

type Json = z.core.JSONSchema.JSONSchema;

/** For the keys that hold the words of scripts. */
const HELD: Record<string, Json> = {
  scripts: { items: { $ref: "script.schema.json" } },
  condition: { allOf: [{ $ref: "clause.schema.json#/properties/if" }] },
  actions: { allOf: [{ $ref: "clause.schema.json#/properties/do" }] },
};

const spellingsOf = (word: string) => [...new Set([spaced(word), word, spaced(word).replaceAll(" ", "_")])];

/** Lets a schema take keys and words with spaces, in camel case and with underscores. */
function loosen(node: Json): void {
  for (const key of ["refersTo", "or", "mentions", "finds"]) delete node[key];
  if (node.type === "string" && node.enum) node.enum = node.enum.flatMap((word) => spellingsOf(`${word}`));
  if (!node.properties) return;
  const required = node.required ?? [];
  node.properties = Object.fromEntries(
    Object.entries(node.properties).flatMap(([key, inner]) => spellingsOf(key).map((each) => [each, inner])),
  );
  node.required = required.filter((key) => spellingsOf(key).length === 1);
  const either = required.filter((key) => spellingsOf(key).length > 1);
  if (either.length > 0)
    node.allOf = either.map((key) => ({ anyOf: spellingsOf(key).map((each) => ({ required: [each] })) }));
}

function forTextEditors(node: Json): void {
  Object.assign(node, HELD[`${node.holds}`]);
  delete node.holds;
  loosen(node);
}

/** What a file may say, with the marks that the schema's `meta` gives. */
export const toJsonSchema = (schema: z.ZodType, reused: "ref" | "inline" = "inline", revise?: (node: Json) => void) =>
  z.toJSONSchema(schema, {
    io: "input",
    target: "draft-7",
    unrepresentable: "any",
    reused,
    override({ zodSchema, jsonSchema }) {
      // Data cannot hold a function.
      if (zodSchema instanceof z.ZodCustom) jsonSchema.not = {};
      revise?.(jsonSchema as Json);
    },
  });

/** The JSON Schema of each kind of file, with a game's own words among those of its scripts. */
export function jsonSchemas(grammar: Grammar): Record<string, Json> {
  const convert = (schema: z.ZodType, reused: "ref" | "inline") => toJsonSchema(schema, reused, forTextEditors);
  const schemas: Record<string, Json> = {
    script: convert(grammar.script, "ref"),
    clause: convert(grammar.clause, "ref"),
  };
  for (const [kind, { schema }] of Object.entries(fileKinds(grammar.features))) {
    // A type's name may come from the file that inherits from it.
    const json = convert(kind === "npc" ? grammar.features.schemas.npcFile : schema, "inline");
    // The last two are for VS Code.
    schemas[kind] = {
      ...json,
      properties: { $schema: { type: "string" }, ...json.properties },
      allowComments: true,
      allowTrailingCommas: true,
    };
  }
  return schemas;
}
