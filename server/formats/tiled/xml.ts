import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import type { Report } from "../report.js";
import { type Path, Source } from "../source.js";
import { type Budget, TOO_DEEP } from "./budget.js";
import { TILED_LIMITS } from "./limits.js";
import { isRecord, SAVE_AGAIN, type TiledDocument } from "./part.js";
import { OFFSET, toJsonShape } from "./tmx.js";

export function parseTmx(original: Source, report: Report, budget: Budget): TiledDocument {
  // parse-xml takes quadratic time over CRLF. Lines and columns are the same without it.
  const source = new Source(original.file, original.text.replace(/\r\n?/g, "\n"));
  chargeTags(source, budget);
  const root = parseRoot(source, report);
  const checkLimits = (element: XmlElement, depth: number): void => {
    const here = () => source.positionAt(element.start);
    if (depth > TILED_LIMITS.nesting) report.abandonFile(here(), TOO_DEEP);
    // The corners of a polygon share one attribute, but each becomes an object as it is in JSON.
    const { points } = element.attributes;
    if (points) for (const _ of points.matchAll(/\S+/g)) budget.spend("elements", 1, here);
    for (const child of element.children) if (child instanceof XmlElement) checkLimits(child, depth + 1);
  };
  checkLimits(root, 1);
  const value = toJsonShape(root);
  return { file: source.file, value, positionOf: (path) => source.positionAt(offsetOf(value, path)) };
}

function chargeTags(source: Source, budget: Budget): void {
  const tag = /<[^/]/g;
  const here = () => source.positionAt(tag.lastIndex - 2);
  while (tag.test(source.text)) budget.spend("elements", 1, here);
}

function parseRoot(source: Source, report: Report): XmlElement {
  try {
    return parseXml(source.text, { includeOffsets: true }).root!;
  } catch (error) {
    // parse-xml recurses, so thousands of levels overflow the stack before they can be counted.
    if (error instanceof RangeError) report.abandonFile(source.positionAt(0), TOO_DEEP);
    if (!(error instanceof XmlError)) throw error;
    const cause = error.message.split(" (line ")[0]!.slice(0, 120);
    const position = source.positionAt(offsetOfCodePoint(source.text, error.pos));
    return report.abandonFile(position, `This is not valid XML: ${cause}. ${SAVE_AGAIN}`);
  }
}

/** The errors of parse-xml count an emoji as one character, where a string counts two. */
function offsetOfCodePoint(text: string, index: number): number {
  let offset = 0;
  for (let passed = 0; passed < index; passed++) offset += text.codePointAt(offset)! > 0xffff ? 2 : 1;
  return offset;
}

/** The start of the innermost element along a path. */
function offsetOf(root: unknown, path: Path): number {
  let offset = 0;
  let value = root;
  for (let step = 0; isRecord(value); value = value[path[step++] ?? ""]) {
    offset = (value as { [OFFSET]?: number })[OFFSET] ?? offset;
  }
  return offset;
}
