import { z } from "zod";
import type { Position } from "../problem.js";
import type { Steps } from "../steps.js";
import type { Documents } from "./documents.js";
import type { MapBudget } from "./limits.js";
import type { Layer, MapObject, Point, Properties, Shape, Tile, Tileset } from "./map.js";
import { findTile, MAX_GID } from "./map.js";
import type { Part } from "./part.js";
import { flag, measure, readProperties, record, text, wholeNumber } from "./part.js";
import { BOTTOM_LEFT } from "./tilesets.js";

const objectSchema = record({
  name: text,
  class: text,
  type: text,
  x: measure,
  y: measure,
  width: measure,
  height: measure,
  rotation: measure,
  gid: wholeNumber(0, MAX_GID),
  ellipse: flag,
  capsule: flag,
  point: flag,
  text: z.unknown(),
  polygon: z.unknown(),
  polyline: z.unknown(),
}).partial();

const pointSchema = record({ x: measure, y: measure });

const KINDS = ["polygon", "polyline", "ellipse", "capsule", "point", "text"] as const;

/** Copying a property takes about as much memory as this many tiles. */
const WORK_PER_PROPERTY = 64;

/** What an object or a template says for itself. */
interface Stated {
  fields: z.infer<typeof objectSchema>;
  properties: Properties;
  kind?: Shape["kind"];
  points?: Point[];
  /** What its gid means, which for a template depends on the template's own tileset. */
  graphic?: { tileset?: Tileset; tile?: Tile };
}

function readStated(part: Part, tilesets: readonly Tileset[]): Stated | undefined {
  const fields = part.parse(objectSchema);
  const properties = readProperties(part.at("properties"));
  if (!fields) return undefined;
  // Tiled 1.9 alone calls it class.
  fields.class ||= fields.type;
  if (fields.gid) return { fields, properties, kind: "tile", graphic: findTile(tilesets, fields.gid) };
  const kind = KINDS.find((name) => fields[name]);
  if (kind !== "polygon" && kind !== "polyline") return { fields, properties, kind };
  const points = Array.from(part.at(kind).items(), (point) => point.parse(pointSchema));
  return { fields, properties, kind, points: points.filter((point) => point !== undefined) };
}

class PlacedObject implements MapObject {
  readonly name: string;
  readonly class: string;
  readonly properties: Properties;
  readonly shape: Shape;
  readonly #part: Part;

  constructor(
    part: Part,
    { fields, properties, kind = "rectangle", points, graphic }: Stated,
    readonly layer: Layer,
  ) {
    const { name = "", x = 0, y = 0, rotation = 0 } = fields;
    this.#part = part;
    this.name = name;
    this.class = fields.class || graphic?.tile?.class || "";
    this.properties = properties;
    this.shape = { kind, x, y, rotation, corners: points ?? boxCorners(kind, fields, graphic) };
  }

  get position(): Position {
    return this.#part.position;
  }
}

function boxCorners(kind: Shape["kind"], fields: Stated["fields"], graphic: Stated["graphic"]): Point[] {
  if (kind === "point") return [{ x: 0, y: 0 }];
  // Old versions of Tiled gave a tile object no size.
  const width = fields.width || (graphic?.tile?.width ?? graphic?.tileset?.tileWidth ?? 0);
  const height = fields.height || (graphic?.tile?.height ?? graphic?.tileset?.tileHeight ?? 0);
  const anchor = graphic ? (graphic.tileset?.anchor ?? BOTTOM_LEFT) : { x: 0, y: 0 };
  const corner = (across: number, down: number) => ({ x: (across - anchor.x) * width, y: (down - anchor.y) * height });
  return [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)];
}

/** Gives a function that reads an object of a map, with what it takes from its template. */
export function objectReader(
  documents: Documents,
  budget: MapBudget,
  tilesets: readonly Tileset[],
  readTileset: (entry: Part) => Steps<Tileset | undefined>,
): (part: Part, layer: Layer) => Steps<MapObject | undefined> {
  const readTemplate = documents.follower("template", function* (root) {
    const tileset = root.at("tileset").exists ? yield* readTileset(root.at("tileset")) : undefined;
    return readStated(root.at("object"), tileset ? [tileset] : []);
  });

  return function* (part, layer) {
    const own = readStated(part, tilesets);
    const template = part.at("template").exists ? yield* readTemplate(part.at("template")) : undefined;
    if (!own) return undefined;
    budget.spend("objectWork", (template?.properties.size ?? 0) * WORK_PER_PROPERTY, () => part.position);
    return new PlacedObject(part, template ? inherit(own, template) : own, layer);
  };
}

function inherit(own: Stated, template: Stated): Stated {
  return {
    ...(own.kind ? own : template),
    fields: { ...template.fields, ...own.fields, class: own.fields.class || template.fields.class },
    properties: new Map([...template.properties, ...own.properties]),
  };
}
