import { SaxesParser } from "saxes";
import { counted, quoted, type Report } from "../report.js";
import { decodeInPieces, decodeLoosely } from "./decode.js";
import type { AimlElement } from "./elements.js";
import { AIML_LIMITS } from "./limits.js";
import { explainXmlError } from "./xml-errors.js";

const NO_ATTRIBUTES = Object.freeze(Object.create(null));

/**
 * Hands over each child of `<aiml>` or of a `<topic>` in it as soon as it ends, with that topic. Neither the file's
 * text nor its tree is ever whole in memory. Entities that a DOCTYPE defines are not expanded.
 */
export function readAiml(
  file: string,
  bytes: Uint8Array,
  report: Report,
  take: (element: AimlElement, topic: AimlElement | undefined) => void,
): void {
  const parser = new SaxesParser();
  const open: AimlElement[] = [];
  /** How many of the open elements are `<aiml>` and `<topic>`. */
  let outer = 1;
  let tags = 0;
  let line = 1;
  let column = 1;
  let closed: AimlElement | undefined;
  const refuse = (message: string) => report.abandonFile({ file, line, column }, message);

  // A wrong end tag closes an element before the parser objects, so one is handed over only at the next tag.
  const settleClosed = () => {
    if (closed && open.length === outer) take(closed, open[1]);
    else if (closed && open.length < outer) outer = 1;
    closed = undefined;
  };

  const addText = (text: string) => {
    if (open.length > outer) open.at(-1)!.children.push(text);
  };
  parser.on("text", addText);
  parser.on("cdata", addText);

  parser.on("opentagstart", ({ name }) => {
    settleClosed();
    // The parser is one character past the name, and that may have been a line break.
    line = parser.column === 0 ? parser.line - 1 : parser.line;
    column = Math.max(1, parser.column - name.length - 1);
  });

  parser.on("opentag", (tag) => {
    const name = nameOf(tag.name);
    if (open.length === 0 && name !== "aiml") {
      refuse(`The outermost tag is ${quoted(name)}. Put the categories inside <aiml> and </aiml>.`);
    }
    if (open.length === AIML_LIMITS.nesting) {
      refuse(`Tags are nested more than ${AIML_LIMITS.nesting} deep. Move some to a category of their own.`);
    }
    tags = open.length > outer ? tags + 1 : 1;
    if (tags > AIML_LIMITS.categoryTags) {
      refuse(`This category has more than ${counted(AIML_LIMITS.categoryTags)} tags. Split it into several.`);
    }
    const element: AimlElement = { name, attributes: inLowerCase(tag.attributes), children: [], line, column };
    if (open.length > outer) open.at(-1)!.children.push(element);
    else if (open.length === 1 && name === "topic") outer = 2;
    open.push(element);
  });

  parser.on("closetag", () => {
    settleClosed();
    closed = open.pop();
  });

  parser.on("error", ({ message }) => {
    const innermost = message.includes("unexpected close") ? closed : open.at(-1);
    report.abandonFile(...explainXmlError(decodeLoosely(file, bytes), { message, offset: parser.position, innermost }));
  });

  for (const piece of decodeInPieces(file, bytes, report)) parser.write(piece);
  parser.close();
}

function nameOf(written: string): string {
  const name = written.toLowerCase();
  return name.startsWith("aiml:") ? name.slice("aiml:".length) : name;
}

function inLowerCase(written: Record<string, string>): Record<string, string> {
  let attributes: Record<string, string> = NO_ATTRIBUTES;
  for (const key in written) {
    if (attributes === NO_ATTRIBUTES) attributes = Object.create(null);
    attributes[key.toLowerCase()] = written[key]!;
  }
  return attributes;
}
