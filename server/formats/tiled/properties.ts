import { z } from "zod";
import { isMapping } from "../values.js";
import { record, text } from "./fields.js";
import type { Properties } from "./map.js";
import type { Part } from "./part.js";

const propertySchema = record({ name: text, value: z.unknown().optional() });

/** Tiled before 1.2 wrote an object where it now writes a list. */
export function readProperties(part: Part): Properties {
  const properties: Properties = new Map();
  if (isMapping(part.value)) {
    for (const [name, value] of Object.entries(part.value)) properties.set(name.toLowerCase(), value);
  } else if (part.value !== null) {
    for (const item of part.items()) {
      const property = item.parse(propertySchema);
      if (property) properties.set(property.name.toLowerCase(), property.value);
    }
  }
  return properties;
}
