import { SaxesParser, type SaxesTagPlain } from "saxes";
import { counted, quoted, type Report } from "../report.js";
import type { Source } from "../source.js";
import type { AimlElement } from "./elements.js";
import { AIML_LIMITS } from "./limits.js";

const NO_ATTRIBUTES = Object.freeze(Object.create(null));

/**
 * Hands over each child of `<aiml>` or of a `<topic>` in it as soon as it ends, with that topic, and keeps none.
 * Entities that a DOCTYPE defines are never expanded.
 */
export function readAiml(
  source: Source,
  report: Report,
  take: (element: AimlElement, topic: AimlElement | undefined) => void,
): void {
  const parser = new SaxesParser();
  const open: AimlElement[] = [];
  /** How many of the open elements are `<aiml>` and `<topic>`. */
  let outer = 1;
  let tags = 0;
  let closed: AimlElement | undefined;
  const refuse = (offset: number, message: string) => report.abandonFile(source.positionAt(offset), message);

  const addText = (text: string) => {
    if (open.length > outer) open.at(-1)!.children.push(text);
  };
  parser.on("text", addText);
  parser.on("cdata", addText);

  parser.on("opentag", (tag) => {
    const element = elementOf(tag, source.text.lastIndexOf("<", parser.position - 1));
    const { name, offset } = element;
    if (open.length === 0 && name !== "aiml") {
      refuse(offset, `The outermost tag is ${quoted(name)}. Put the categories inside <aiml> and </aiml>.`);
    }
    if (open.length === AIML_LIMITS.nesting) {
      refuse(offset, `Tags are nested more than ${AIML_LIMITS.nesting} deep. Move some to a category of their own.`);
    }
    tags = open.length > outer ? tags + 1 : 1;
    if (tags > AIML_LIMITS.categoryTags) {
      refuse(offset, `This category has more than ${counted(AIML_LIMITS.categoryTags)} tags. Split it into several.`);
    }
    if (open.length > outer) open.at(-1)!.children.push(element);
    else if (open.length === 1 && name === "topic") outer = 2;
    open.push(element);
  });

  parser.on("closetag", () => {
    closed = open.pop()!;
    if (open.length === outer) take(closed, open[1]);
    else if (open.length < outer) outer = 1;
  });

  parser.on("error", ({ message }) => {
    const offset = Math.max(0, Math.min(parser.position, source.text.length) - 1);
    const ampersand = findBareAmpersand(source.text, offset);
    if (ampersand !== undefined) refuse(ampersand, "This is not valid XML: & begins no entity. Write it as &amp;.");
    const cause = message.replace(/^\d+:\d+: |\.$/g, "").slice(0, 120);
    const unclosed = cause === "unexpected close tag" ? closed : cause.startsWith("unclosed tag") && open.at(-1);
    const advice = unclosed
      ? `Close the <${unclosed.name.slice(0, 40)}> of line ${source.positionAt(unclosed.offset).line}, in the same letter case.`
      : adviceFor(cause);
    refuse(offset, `This is not valid XML: ${cause}. ${advice}`);
  });

  parser.write(source.text).close();
}

function elementOf({ name, attributes: written }: SaxesTagPlain, offset: number): AimlElement {
  let attributes: Record<string, string> = NO_ATTRIBUTES;
  for (const key in written) {
    if (attributes === NO_ATTRIBUTES) attributes = Object.create(null);
    attributes[key.toLowerCase()] = written[key]!;
  }
  const lower = name.toLowerCase();
  return { name: lower.startsWith("aiml:") ? lower.slice("aiml:".length) : lower, attributes, children: [], offset };
}

/** The parser reads on to the next semicolon before it objects, which may be many lines later. */
function findBareAmpersand(text: string, before: number): number | undefined {
  for (const { 0: found, index } of text.matchAll(/<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)|&(?!#?\w{1,32};)/gs)) {
    if (index > before) break;
    if (found === "&") return index;
  }
  return undefined;
}

function adviceFor(cause: string): string {
  if (cause.includes("entity")) return "Write the character itself, or one of &amp; &lt; &gt; &quot; &apos;.";
  if (cause.includes("declaration")) return 'Begin the file with <?xml version="1.0"?>, or leave that out.';
  if (cause.includes("root")) return "Put everything inside one <aiml> and </aiml>.";
  return "Check the tags and quotes here, and write a < in text as &lt;.";
}
