import { z } from "zod";
import { record, text } from "./fields.js";
import type { Properties } from "./map.js";
import { isRecord, type Part } from "./part.js";

const propertySchema = record({ name: text, value: z.unknown().optional() });

/** Tiled before 1.2 wrote an object where it now writes a list. */
export const isKeyed = (value: unknown): value is Record<string, unknown> => isRecord(value) && !Array.isArray(value);

export function readProperties(part: Part): Properties {
  const properties: Properties = new Map();
  if (isKeyed(part.value)) {
    for (const [name, value] of Object.entries(part.value)) properties.set(name.toLowerCase(), value);
  } else if (part.value !== null) {
    for (const item of part.items()) {
      const property = item.parse(propertySchema);
      if (property) properties.set(property.name.toLowerCase(), property.value);
    }
  }
  return properties;
}
