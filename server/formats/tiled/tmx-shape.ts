import { eachInSteps, mapInSteps, type Steps } from "../steps.js";
import { childNamed, childrenNamed, isElement, textOf, type XmlElement } from "../xml/elements.js";

/** Where the element that an object was made from starts in its file. */
export const PLACE = Symbol("place");

export interface Placed {
  readonly [PLACE]?: { line: number; column: number };
}

type Json = Record<string, unknown> & Placed;

const placeOf = ({ line, column }: XmlElement) => ({ line, column });

const NUMBERS = new Set(
  `x y width height rotation opacity id gid firstgid tileid duration tilewidth tileheight margin spacing
  columns`.split(/\s+/),
);
const FLAGS = new Set(["visible", "infinite"]);
const FLAG_VALUES = new Map([
  ["0", false],
  ["1", true],
  ["false", false],
  ["true", true],
]);
const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

// Text that does not convert stays text, so that the checks on the JSON shape report it.
const toNumber = (text: string) => (text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text));
const toFlag = (text: string) => FLAG_VALUES.get(text.toLowerCase()) ?? text;

/** Turns a map, tileset or template into what Tiled would have saved as JSON. Nothing is checked here. */
export function* toJsonShape(root: XmlElement): Steps<Json> {
  const json = root.name === "tileset" ? yield* tileset(root) : fields(root);
  json.type = root.name;
  if (root.name === "map") {
    json.tilesets = yield* eachInSteps(childrenNamed(root, "tileset"), tileset);
    json.layers = yield* layers(root);
  } else if (root.name === "template") {
    const [ownTileset, ownObject] = [childNamed(root, "tileset"), childNamed(root, "object")];
    json.tileset = ownTileset && (yield* tileset(ownTileset));
    json.object = ownObject && object(ownObject);
  }
  return json;
}

/** An element's attributes and its custom properties. */
function fields(element: XmlElement): Json {
  const json: Json = { [PLACE]: placeOf(element) };
  for (const name in element.attributes) {
    const text = element.attributes[name]!;
    json[name] = NUMBERS.has(name) ? toNumber(text) : FLAGS.has(name) ? toFlag(text) : text;
  }
  json.properties = properties(element);
  return json;
}

function properties(owner: XmlElement) {
  const list = childNamed(owner, "properties");
  return (list ? childrenNamed(list, "property") : []).map((element) => ({
    [PLACE]: placeOf(element),
    name: element.attributes.name,
    value: propertyValue(element),
  }));
}

function propertyValue(element: XmlElement): unknown {
  const { type, value } = element.attributes;
  if (type === "class") return Object.fromEntries(properties(element).map((member) => [member.name, member.value]));
  // A value of several lines is the element's text.
  const text = value ?? textOf(element);
  if (type === "bool") return toFlag(text);
  return type === "int" || type === "float" || type === "object" ? toNumber(text) : text;
}

function withImage(element: XmlElement): Json {
  const image = childNamed(element, "image");
  const { source, width, height } = image ? fields(image) : ({} as Json);
  return Object.assign(fields(element), { image: source, imagewidth: width, imageheight: height });
}

function* tileset(element: XmlElement): Steps<Json> {
  return Object.assign(withImage(element), { tiles: yield* eachInSteps(childrenNamed(element, "tile"), tile) });
}

function* tile(element: XmlElement): Steps<Json> {
  const [shapes, animation] = [childNamed(element, "objectgroup"), childNamed(element, "animation")];
  return Object.assign(withImage(element), {
    objectgroup: shapes && (yield* layer(shapes)),
    animation: animation && childrenNamed(animation, "frame").map(fields),
  });
}

function layers(parent: XmlElement): Steps<Json[]> {
  return eachInSteps(
    parent.children.filter(isElement).filter(({ name }) => LAYER_TYPES.has(name)),
    layer,
  );
}

function* layer(element: XmlElement): Steps<Json> {
  const json = fields(element);
  json.type = LAYER_TYPES.get(element.name);
  json.layers = yield* layers(element);
  json.objects = yield* mapInSteps(childrenNamed(element, "object"), object);
  const data = childNamed(element, "data");
  if (!data) return json;
  const { encoding, compression } = data.attributes;
  const chunks = yield* mapInSteps(childrenNamed(data, "chunk"), (chunk) =>
    Object.assign(fields(chunk), cells(chunk, encoding)),
  );
  return Object.assign(json, { encoding, compression }, chunks.length > 0 ? { chunks } : cells(data, encoding));
}

/** Encoded cells stay text until their number is known to be within the limits. */
export class EncodedCells implements Placed {
  readonly [PLACE]: Placed[typeof PLACE];
  readonly text: string;

  constructor(element: XmlElement) {
    this[PLACE] = placeOf(element);
    this.text = textOf(element);
  }
}

function cells(element: XmlElement, encoding: string | undefined): { data: unknown } {
  if (encoding) return { data: new EncodedCells(element) };
  const gids = childrenNamed(element, "tile").map(({ attributes }) => toNumber(attributes.gid ?? "0"));
  return { data: Object.assign(gids, { [PLACE]: placeOf(element) }) };
}

function object(element: XmlElement): Json {
  const json = fields(element);
  for (const child of element.children) {
    if (!isElement(child)) continue;
    const { name, attributes } = child;
    if (name === "polygon" || name === "polyline") json[name] = points(attributes.points ?? "");
    else if (name === "ellipse" || name === "capsule" || name === "point" || name === "text") json[name] = true;
  }
  return json;
}

function points(list: string) {
  return (list.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(",", 2).map(toNumber);
    return { x, y };
  });
}
