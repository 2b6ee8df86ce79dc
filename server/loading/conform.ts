import { z } from "zod";
import { isMapping } from "../formats/values.js";
import type { Path } from "../sim/core/load.js";
import { looseKey, spaced } from "../sim/core/vocabulary.js";
import type { Reference } from "./cache.js";
import type { Catalog } from "./catalog.js";
import { hasKeys, inputOf, marksOf, resembles, type Schema, spellingsOf, variantOf } from "./schema-facts.js";
import { suggest } from "./suggest.js";

/** Keys of Reldens objects that mean something only to that engine. */
const FOREIGN_KEYS = new Set(["runOnAction", "playerVisible", "collisionType", "childObjectType"].map(looseKey));

/** The path with its keys as `root` spells them. */
export function pathInto(path: Path, root: unknown): (string | number)[] {
  let value = root;
  return path.map((step) => {
    const keys = isMapping(value) && !Object.hasOwn(value, step) ? Object.keys(value) : [];
    const key = keys.find((key) => looseKey(key) === looseKey(`${step}`)) ?? step;
    value = (value as Record<string, unknown> | undefined)?.[key];
    return key;
  });
}

/** A place may have a number for a name, as the rooms of a MUD do. */
const withNumberedPlace = (schema: Schema, value: unknown) =>
  Number.isInteger(value) && /^(place|destination)$/.test(`${marksOf(schema).mentions}`) ? `${value}` : value;

/** Advice for a key that is not misspelt, but belongs elsewhere. */
function hintFor(keys: z.ZodObject | z.ZodEnum, written: string): string | undefined {
  if (!(keys instanceof z.ZodObject)) return undefined;
  const key = looseKey(written);
  if ("toughness" in keys.shape && /^(max)?(hp|health|hitpoints)$/.test(key))
    return 'Everyone has 100. Set "toughness".';
  const outer = Object.keys(keys.shape).find((name) => {
    const inner = inputOf(keys.shape[name]);
    return inner instanceof z.ZodObject && spellingsOf(inner).has(key);
  });
  return outer && `It belongs inside "${spaced(outer)}".`;
}

/**
 * Rewrites a value as its schema spells it: keys and words in one form, and references as ids.
 * It reports unknown keys, which it leaves out, and unknown references. Zod checks everything else.
 */
export class Conformer {
  readonly mentions: { kind: string; value: unknown; path: Path }[] = [];
  /** Each reference that was found, once. */
  readonly references = new Map<string, Reference>();

  constructor(
    private readonly catalog: Catalog,
    private readonly report: (path: Path, part: "key" | "value", message: string, severity?: "warning") => void,
  ) {}

  conform(wrapped: Schema, value: unknown, path: Path): unknown {
    const schema = inputOf(wrapped);
    const conformed = this.rewrite(schema, value, path);
    const { mentions: kind } = marksOf(schema);
    const isName = typeof conformed === "string" || typeof conformed === "object";
    if (kind !== undefined && isName) this.mentions.push({ kind, value: conformed, path });
    return conformed;
  }

  private rewrite(schema: Schema, value: unknown, path: Path): unknown {
    if (schema instanceof z.ZodDiscriminatedUnion && isMapping(value)) return this.variant(schema, value, path);
    if (schema instanceof z.ZodString) return this.reference(schema, withNumberedPlace(schema, value), path, "value");
    if (schema instanceof z.ZodEnum) return spellingsOf(schema).get(looseKey(String(value))) ?? value;
    if (schema instanceof z.ZodUnion) {
      // An id may be a number, as the index numbers of a MUD are.
      const fitting = (given: unknown) => schema.options.find((option) => resembles(option, given));
      const branch = fitting(value) ?? (Number.isInteger(value) ? fitting("") : undefined);
      return branch ? this.conform(branch, value, path) : value;
    }
    if (Array.isArray(value) && (schema instanceof z.ZodArray || schema instanceof z.ZodTuple)) {
      return value.map((item, index) => {
        const itemSchema = schema instanceof z.ZodArray ? schema.element : schema.def.items[index];
        return itemSchema && !(inputOf(itemSchema) instanceof z.ZodNumber)
          ? this.conform(itemSchema, item, [...path, index])
          : item;
      });
    }
    return hasKeys(schema) && isMapping(value) ? this.mapping(schema, value, path) : value;
  }

  private variant(schema: z.ZodDiscriminatedUnion, value: Record<string, unknown>, path: Path): unknown {
    const { word, branch } = variantOf(schema, value);
    return branch ? this.conform(branch, value, path) : { [schema.def.discriminator]: word };
  }

  private mapping(schema: z.ZodObject | z.ZodRecord, value: Record<string, unknown>, path: Path): object {
    const entries: [string, unknown][] = [];
    const seen = new Map<string, string>();
    for (const [written, item] of Object.entries(value)) {
      const itemPath = [...path, written];
      const key = this.key(schema instanceof z.ZodObject ? schema : schema.keyType, written, itemPath);
      if (key === undefined) continue;
      const loose = looseKey(key);
      const duplicate = seen.get(loose);
      seen.set(loose, written);
      const itemSchema = schema instanceof z.ZodObject ? schema.shape[key] : schema.valueType;
      if (duplicate !== undefined)
        this.report(itemPath, "key", `"${written}" is the same key as "${duplicate}". Remove one.`);
      else if (item !== null && item !== undefined) entries.push([key, this.conform(itemSchema, item, itemPath)]);
    }
    return Object.fromEntries(entries);
  }

  private key(keys: Schema, written: string, path: Path): string | undefined {
    if (!(keys instanceof z.ZodObject || keys instanceof z.ZodEnum)) {
      return this.reference(keys, written, path, "key") as string;
    }
    const known = spellingsOf(keys);
    const key = known.get(looseKey(written));
    if (key !== undefined) return key;
    if (written === "$schema") return undefined;
    if (FOREIGN_KEYS.has(looseKey(written))) {
      this.report(path, "key", `"${written}" means something only to Reldens, and is ignored. Remove it.`, "warning");
    } else {
      const advice =
        hintFor(keys, written) ??
        suggest(written, [...known.values()].map(spaced), "See docs/reference.md for the keys.");
      this.report(path, "key", `unknown key "${written}". ${advice}`);
    }
    return undefined;
  }

  private reference(schema: Schema, value: unknown, path: Path, part: "key" | "value"): unknown {
    const { refersTo: kinds, or: words = [] } = marksOf(schema);
    if (!kinds || !(typeof value === "string" || Number.isInteger(value))) return value;
    const written = String(value);
    if (words.includes(looseKey(written))) return looseKey(written);
    const id = this.catalog.resolve(kinds, written);
    if (id !== undefined) {
      this.references.set(`${kinds} ${written}`, { kinds, written, id });
      return id;
    }
    const hint = written === value && /^[\d.]+$/.test(written) ? " If this is a chance, remove the quotes." : "";
    this.report(path, part, this.catalog.explainUnknown(kinds, written) + hint);
    return written;
  }
}
