import { z } from "zod";
import { flag, measure, record, text } from "./fields.js";
import type { Layer } from "./map.js";
import type { Part } from "./part.js";
import { readProperties } from "./properties.js";

const TYPES = ["tilelayer", "objectgroup", "imagelayer", "group"] as const;

const layerSchema = record({
  type: z.enum(TYPES, `one of ${TYPES.join(", ")}`),
  name: text.default(""),
  visible: flag.default(true),
  opacity: measure.default(1),
});

export interface FoundLayer {
  type: (typeof TYPES)[number];
  layer: Layer;
  part: Part;
}

/** Every layer and group below `parent`, in drawing order. */
export function readLayers(parent: Part, group?: Layer, found: FoundLayer[] = []): FoundLayer[] {
  for (const part of parent.at("layers").items()) {
    const fields = part.parse(layerSchema);
    const properties = readProperties(part.at("properties"));
    if (!fields) continue;
    const { type, name } = fields;
    const visible = fields.visible && (group?.visible ?? true);
    const layer = { name, properties, visible, opacity: fields.opacity * (group?.opacity ?? 1), group };
    found.push({ type, layer, part });
    if (type === "group") readLayers(part, layer, found);
  }
  return found;
}
