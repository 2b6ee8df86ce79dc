import type { Json, Schemas } from "../../../server/protocol/editor.js";
import { isObject } from "../json.js";
import { sortsNamedBy } from "./findable.js";
import { entryOf, formFor, formsOf, partsOf, type Schema } from "./schema.js";

/** Gives what a name should now be. `sorts` are those of thing that it can name where it stands. */
export type Rename = (name: string, sorts: string[]) => string;

const [CONDITION, ACTIONS]: [Schema, Schema] = [{ holds: "condition" }, { holds: "actions" }];
const listOf = (items: Schema): Schema => ({ type: "array", items });
const keysOf = (properties: Record<string, Schema>): Schema => ({ type: "object", properties });

/** A copy of a file's value with every name in it passed through `rename`, those in scripts too. */
export function withNames(root: Json, rootSchema: Schema, { words, target }: Schemas, rename: Rename): Json {
  const argsOf = (kind: string) =>
    Object.fromEntries(words.filter((word) => word.kind === kind).map(({ name, args }) => [name, args as Schema]));
  const [who, triggers] = [target as Schema, argsOf("trigger")];
  const cases = listOf(CONDITION);
  const condition = keysOf({ ...argsOf("condition"), all: cases, any: cases, not: CONDITION, of: who });
  const branches = Object.fromEntries(["then", "else"].map((key) => [key, ACTIONS]));
  const oneOf = listOf(keysOf({ do: ACTIONS }));
  const step = keysOf({ ...argsOf("action"), ...branches, if: CONDITION, oneOf, as: who, target: who });

  function held({ holds }: Schema, value: Json): Schema {
    if (holds === "condition") return condition;
    if (!isObject(value)) return listOf({ holds });
    return holds === "actions" ? step : keysOf({ value: triggers[`${value.when}`] ?? {}, if: CONDITION, do: ACTIONS });
  }

  const named = (name: string, schema: Schema = {}) => rename(name, sortsNamedBy(schema) ?? []);

  function walk(value: Json, schema: Schema = {}): Json {
    const form = schema.holds ? held(schema, value) : (formFor(formsOf(schema), value) ?? {});
    if (typeof value === "string") return named(value, form);
    if (Array.isArray(value)) return value.map((entry, index) => walk(entry, partsOf(form)?.[index] ?? entryOf(form)));
    if (!isObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, entry]) => [
        named(key, form.propertyNames),
        walk(entry, form.properties?.[key] ?? entryOf(form)),
      ]),
    );
  }

  return walk(root, rootSchema);
}
