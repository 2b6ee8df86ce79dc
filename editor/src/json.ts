import type { Json, KeyPath } from "../../server/protocol/editor.js";

export type JsonObject = { [key: string]: Json };

export const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const asObject = (value: Json | undefined) => (isObject(value) ? value : {});
export const asList = (value: Json | undefined) => (Array.isArray(value) ? value : []);

export const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** A builder may name a key `constructor`. */
export function childOf(value: Json | undefined, key: string | number): Json | undefined {
  if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
  return (value as JsonObject)[key];
}

/** A copy with one value changed, or removed if it is `undefined`. It makes the containers that are missing. */
export function withValue(root: Json | undefined, path: KeyPath, value: Json | undefined): Json | undefined {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  const old = childOf(root, key);
  if (old === undefined && value === undefined) return root;
  const child = withValue(old, rest, value);
  if (typeof key === "number") return asList(root).toSpliced(key, 1, ...(child === undefined ? [] : [child]));
  if (child !== undefined) return { ...asObject(root), [key]: child };
  return Object.fromEntries(Object.entries(asObject(root)).filter(([other]) => other !== key));
}

/** Replaces one entry of an object, and keeps its place among the others. */
export const withEntry = (object: JsonObject, old: string, key: string, value: Json): JsonObject =>
  Object.fromEntries(Object.entries(object).map((entry) => (entry[0] === old ? [key, value] : entry)));

/** As much of a path as leads to a value. */
export function existingPart(root: Json | undefined, [key, ...rest]: KeyPath): KeyPath {
  const child = key === undefined ? undefined : childOf(root, key);
  return child === undefined ? [] : [key!, ...existingPart(child, rest)];
}
