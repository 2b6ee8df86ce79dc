import { XmlElement } from "@rgrove/parse-xml";

/** Where the element that an object was made from starts in its file. */
export const OFFSET = Symbol("offset");

type Json = Record<string, unknown> & { [OFFSET]?: number };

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

const childrenOf = (element: XmlElement | undefined, name: string) =>
  (element?.children ?? []).filter((child): child is XmlElement => child instanceof XmlElement && child.name === name);

const childOf = (element: XmlElement, name: string) =>
  element.children.find((child): child is XmlElement => child instanceof XmlElement && child.name === name);

function convertChild(element: XmlElement, name: string, convert: (child: XmlElement) => unknown): unknown {
  const child = childOf(element, name);
  return child && convert(child);
}

/** Turns a map, tileset or template into what Tiled would have saved as JSON. Nothing is checked here. */
export function toJsonShape(root: XmlElement): Json {
  const json = root.name === "tileset" ? tileset(root) : fields(root);
  json.type = root.name;
  if (root.name === "map") {
    json.tilesets = childrenOf(root, "tileset").map(tileset);
    json.layers = layers(root);
  } else if (root.name === "template") {
    json.tileset = convertChild(root, "tileset", tileset);
    json.object = convertChild(root, "object", object);
  }
  return json;
}

/** An element's attributes and its custom properties. */
function fields(element: XmlElement): Json {
  const json: Json = { [OFFSET]: element.start };
  for (const name in element.attributes) {
    const text = element.attributes[name]!;
    json[name] = NUMBERS.has(name) ? toNumber(text) : FLAGS.has(name) ? toFlag(text) : text;
  }
  json.properties = properties(element);
  return json;
}

function properties(owner: XmlElement) {
  return childrenOf(childOf(owner, "properties"), "property").map((element) => ({
    [OFFSET]: element.start,
    name: element.attributes.name,
    value: propertyValue(element),
  }));
}

function propertyValue(element: XmlElement): unknown {
  const { type, value } = element.attributes;
  if (type === "class") return Object.fromEntries(properties(element).map((member) => [member.name, member.value]));
  // A value of several lines is the element's text.
  const text = value ?? element.text;
  if (type === "bool") return toFlag(text);
  return type === "int" || type === "float" || type === "object" ? toNumber(text) : text;
}

function withImage(element: XmlElement): Json {
  const image = childOf(element, "image");
  const { source, width, height } = image ? fields(image) : ({} as Json);
  return Object.assign(fields(element), { image: source, imagewidth: width, imageheight: height });
}

function tileset(element: XmlElement): Json {
  return Object.assign(withImage(element), { tiles: childrenOf(element, "tile").map(tile) });
}

function tile(element: XmlElement): Json {
  return Object.assign(withImage(element), {
    objectgroup: convertChild(element, "objectgroup", layer),
    animation: convertChild(element, "animation", (animation) => childrenOf(animation, "frame").map(fields)),
  });
}

function layers(parent: XmlElement): Json[] {
  return parent.children.flatMap((child) =>
    child instanceof XmlElement && LAYER_TYPES.has(child.name) ? [layer(child)] : [],
  );
}

function layer(element: XmlElement): Json {
  const json = fields(element);
  json.type = LAYER_TYPES.get(element.name);
  json.layers = layers(element);
  json.objects = childrenOf(element, "object").map(object);
  const data = childOf(element, "data");
  if (!data) return json;
  const { encoding, compression } = data.attributes;
  const chunks = childrenOf(data, "chunk").map((chunk) => Object.assign(fields(chunk), cells(chunk, encoding)));
  return Object.assign(json, { encoding, compression }, chunks.length > 0 ? { chunks } : cells(data, encoding));
}

/** Encoded cells stay text until their number is known to be within the limits. */
export class EncodedCells {
  readonly [OFFSET]: number;
  readonly text: string;

  constructor(element: XmlElement) {
    this[OFFSET] = element.start;
    this.text = element.text;
  }
}

function cells(element: XmlElement, encoding: string | undefined): { data: unknown } {
  if (encoding) return { data: new EncodedCells(element) };
  const gids = childrenOf(element, "tile").map(({ attributes }) => toNumber(attributes.gid ?? "0"));
  return { data: Object.assign(gids, { [OFFSET]: element.start }) };
}

function object(element: XmlElement): Json {
  const json = fields(element);
  for (const child of element.children) {
    if (!(child instanceof XmlElement)) continue;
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
