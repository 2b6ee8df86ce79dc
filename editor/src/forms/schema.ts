import type { Json, KeyPath } from "../../../server/protocol/editor.js";
import { asObject, childOf, isObject } from "../json.js";

/** As much of JSON Schema as zod writes, with Populace's marks. */
export interface Schema {
  type?: string | string[];
  title?: string;
  description?: string;
  default?: Json;
  const?: Json;
  enum?: Json[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  propertyNames?: Schema;
  additionalProperties?: Schema | boolean;
  items?: Schema | Schema[] | boolean;
  prefixItems?: Schema[];
  minItems?: number;
  maxItems?: number;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  maxLength?: number;
  refersTo?: string[];
  or?: string[];
  mentions?: string;
  finds?: string[];
  holds?: "scripts" | "condition" | "actions";
}

export type Shape = "constant" | "choice" | "text" | "number" | "switch" | "tuple" | "list" | "object" | "record";

const ANYTHING: Schema[] = ["string", "number", "boolean", "array", "object"].map((type) => ({ type }));

export const partsOf = ({ items, prefixItems }: Schema) => prefixItems ?? (Array.isArray(items) ? items : undefined);

/** Of the entries of a list or a record. */
export function entryOf({ items, additionalProperties }: Schema): Schema {
  const entry = items ?? additionalProperties;
  return typeof entry === "object" && !Array.isArray(entry) ? entry : {};
}

export function shapeOf(form: Schema): Shape | undefined {
  if (form.const !== undefined) return "constant";
  if (form.enum) return "choice";
  if (form.type === "array") return partsOf(form) ? "tuple" : "list";
  if (form.type === "object") return form.properties ? "object" : "record";
  const shapes: Record<string, Shape> = { string: "text", number: "number", integer: "number", boolean: "switch" };
  return shapes[`${form.type}`];
}

/** The ways in which a value may be written. There are none for what only code can give. */
export function formsOf(schema: Schema): Schema[] {
  const { anyOf, oneOf, default: _default, title: _title, ...shared } = schema;
  const members = anyOf ?? oneOf ?? (Array.isArray(schema.type) ? schema.type.map((type) => ({ type })) : undefined);
  if (members) return members.flatMap((member: Schema) => (isOpen(member) ? [] : formsOf({ ...shared, ...member })));
  if (schema.not) return [];
  return shapeOf(schema) ? [schema] : ANYTHING;
}

const isOpen = (schema: Schema) => !(schema.type || schema.anyOf || schema.oneOf || shapeOf(schema));

/** Text in a number's field, where text could be taken for something else. No schema takes this, so it is never saved. */
export const unreadNumber = (text: string): Json => ({ notANumber: text });

export const unreadText = (value: Json | undefined) => asObject(value).notANumber;

/** Such text at a path, or on the way there. */
export const unreadTextAt = (value: Json | undefined, [key, ...rest]: KeyPath): Json | undefined =>
  unreadText(value) ?? (key === undefined ? undefined : unreadTextAt(childOf(value, key), rest));

/** 0 if a form cannot show a value, 1 if it can, and 2 if the value's parts suit it too. */
function suitability(form: Schema, value: Json): number {
  const suits = (schema: Schema | undefined, part: Json) =>
    schema !== undefined && formsOf(schema).some((inner) => suitability(inner, part) === 2);
  const shape = shapeOf(form);
  if (unreadText(value) !== undefined) return shape === "number" ? 2 : 0;
  if (shape === "constant") return value === form.const ? 2 : 0;
  if (shape === "choice") return form.enum!.includes(value) ? 2 : Number(typeof value === "string");
  if (Array.isArray(value)) {
    if (shape === "list") return 1 + Number(value.every((part) => suits(entryOf(form), part)));
    if (shape !== "tuple" || value.length > partsOf(form)!.length) return 0;
    return 1 + Number(value.length > 1 && value.every((part, index) => suits(partsOf(form)![index], part)));
  }
  if (isObject(value)) {
    if (shape === "object") return 1 + Number(Object.keys(value).every((key) => key in form.properties!));
    return shape === "record" ? 2 : 0;
  }
  return shape === shapeOf({ type: typeof value }) ? 2 : 0;
}

export const formFor = (forms: Schema[], value: Json) =>
  forms.find((form) => suitability(form, value) === 2) ?? forms.find((form) => suitability(form, value) === 1);

/** Shows a value that its schema does not allow, so that it can be seen and put right. */
export const strayForm = (value: Json) => formFor(ANYTHING, value) ?? ANYTHING[0]!;

/** What a field holds when it has just been added. */
export function blank(schema: Schema): Json {
  if (schema.holds) return schema.holds === "condition" ? {} : [];
  const isWorthKeeping = schema.default !== undefined && typeof schema.default !== "object";
  // Whoever adds a switch wants it the other way.
  if (isWorthKeeping) return typeof schema.default === "boolean" ? !schema.default : schema.default!;
  const form = formsOf(schema)[0] ?? {};
  const { minimum = 0, exclusiveMinimum = 0, maximum = Number.POSITIVE_INFINITY, required = [] } = form;
  const blanks: Record<Shape, () => Json> = {
    constant: () => form.const!,
    choice: () => form.enum![0]!,
    text: () => "",
    number: () => Math.min(maximum, Math.max(minimum, exclusiveMinimum + 1, 1)),
    switch: () => true,
    tuple: () => partsOf(form)!.map(blank),
    list: () => Array.from({ length: Math.max(1, form.minItems ?? 0) }, () => blank(entryOf(form))),
    object: () => Object.fromEntries(required.map((key) => [key, blank(form.properties![key] ?? {})])),
    record: () => ({}),
  };
  return blanks[shapeOf(form) ?? "text"]();
}

function firstWord(value: Json | undefined): Json | undefined {
  if (typeof value !== "object" || value === null) return value ?? undefined;
  return firstWord(Object.values(value)[0]);
}

/** Writes a value in another form, and keeps its main part: `"rat"` becomes `["rat"]` or `{ npc: "rat" }`. */
export function recast(value: Json | undefined, form: Schema): Json {
  const word = firstWord(value);
  const fresh = blank(form);
  const shape = shapeOf(form);
  const takes = (schema: Schema | undefined) =>
    word !== undefined && schema !== undefined && formsOf(schema).some((inner) => suitability(inner, word) === 2);
  if (word === undefined || takes(form)) return word ?? fresh;
  if (shape === "list" && takes(entryOf(form))) return [word];
  if (shape === "tuple") return partsOf(form)!.map((part) => (takes(part) ? word : blank(part)));
  const main = form.required?.[0];
  if (shape === "object" && main && takes(form.properties![main])) return { ...asObject(fresh), [main]: word };
  if (shape === "record" && word !== "" && form.propertyNames?.refersTo && takes(form.propertyNames))
    return { [`${word}`]: blank(entryOf(form)) };
  return fresh;
}
