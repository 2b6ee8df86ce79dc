import { SaxesParser } from "saxes";
import type { Position } from "../problem.js";
import type { Report } from "../report.js";
import { Source } from "../source.js";
import { mapInSteps, type Steps } from "../steps.js";
import type { XmlElement } from "./elements.js";

const NO_ATTRIBUTES = Object.freeze(Object.create(null));
const MOST_ATTRIBUTES = 100;

/** `parents` are outermost first. */
type Visit = (element: XmlElement, parents: readonly XmlElement[]) => void;

interface XmlReading {
  file: string;
  /** The text. It is asked for again if it has an error. */
  pieces(): Iterable<string>;
  /** Taken off any name that begins with it. */
  prefix?: string;
  /** The place to refuse a file that passes a limit, before any more of it is built. */
  opened: Visit;
  closed?: Visit;
}

/** Gives the outermost element. Entities that a DOCTYPE defines are not expanded. */
export function* readXml({ file, pieces, prefix, opened, closed }: XmlReading, report: Report): Steps<XmlElement> {
  const parser = new SaxesParser();
  const open: XmlElement[] = [];
  let line = 1;
  let column = 1;
  let attributeCount = 0;
  let justClosed: XmlElement | undefined;

  // A wrong end tag closes an element before the parser objects, so that is announced only at the next tag.
  const announceClosed = () => {
    if (justClosed) closed?.(justClosed, open);
    justClosed = undefined;
  };

  const addText = (text: string) => void open.at(-1)?.children.push(text);
  parser.on("text", addText);
  parser.on("cdata", addText);

  parser.on("opentagstart", ({ name }) => {
    announceClosed();
    attributeCount = 0;
    // The parser is one character past the name, and that may have been a line break.
    line = parser.column === 0 ? parser.line - 1 : parser.line;
    column = Math.max(1, parser.column - name.length - 1);
  });

  parser.on("attribute", () => {
    if (++attributeCount <= MOST_ATTRIBUTES) return;
    report.abandonFile({ file, line, column }, `This tag has more than ${MOST_ATTRIBUTES} attributes. Remove some.`);
  });

  parser.on("opentag", (tag) => {
    const written = tag.name.toLowerCase();
    const name = prefix && written.startsWith(prefix) ? written.slice(prefix.length) : written;
    const attributes = attributeCount === 0 ? NO_ATTRIBUTES : inLowerCase(tag.attributes);
    const element: XmlElement = { name, attributes, children: [], line, column };
    opened(element, open);
    open.at(-1)?.children.push(element);
    open.push(element);
  });

  parser.on("closetag", () => {
    announceClosed();
    justClosed = open.pop();
  });

  parser.on("error", ({ message }) => {
    const source = new Source(file, [...withLineFeeds(pieces())].join(""));
    const innermost = message.includes("unexpected close") ? justClosed : open.at(-1);
    report.abandonFile(...explainXmlError(source, { message, offset: parser.position, innermost }));
  });

  yield* mapInSteps(withLineFeeds(pieces()), (piece) => void parser.write(piece));
  parser.close();
  return justClosed!;
}

/** The parser would join a string for each carriage return, which takes many times the memory of the text. */
function* withLineFeeds(pieces: Iterable<string>): Generator<string> {
  let isAfterReturn = false;
  for (const piece of pieces) {
    yield piece
      .slice(isAfterReturn && piece[0] === "\n" ? 1 : 0)
      .split(/\r\n?/)
      .join("\n");
    isAfterReturn = piece.endsWith("\r");
  }
}

function inLowerCase(written: Record<string, string>): Record<string, string> {
  const attributes: Record<string, string> = Object.create(null);
  for (const key in written) attributes[key.toLowerCase()] = written[key]!;
  return attributes;
}

interface Stop {
  readonly message: string;
  /** How far the parser had read. */
  readonly offset: number;
  readonly innermost: XmlElement | undefined;
}

/** Turns the parser's objection into a place and a message that says what to do. */
function explainXmlError(source: Source, { message, offset, innermost }: Stop): [Position, string] {
  const ampersand = findBareAmpersand(source.text, offset);
  if (ampersand !== undefined) {
    return [source.positionAt(ampersand), "This is not valid XML: & begins no entity. Write it as &amp;."];
  }
  const cause = message.replace(/^\d+:\d+: |\.$/g, "").slice(0, 120);
  const position = source.positionAt(Math.max(0, Math.min(offset, source.text.length) - 1));
  return [position, `This is not valid XML: ${cause}. ${adviceFor(cause, innermost)}`];
}

/** The parser reads on to the next semicolon before it objects, which may be many lines later. */
function findBareAmpersand(text: string, before: number): number | undefined {
  for (const { 0: found, index } of text.matchAll(/<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)|&(?!#?\w{1,32};)/gs)) {
    if (index > before) break;
    if (found === "&") return index;
  }
  return undefined;
}

function adviceFor(cause: string, innermost: XmlElement | undefined): string {
  if (innermost && /^(unexpected close|unclosed) tag/.test(cause)) {
    return `Close the <${innermost.name.slice(0, 40)}> of line ${innermost.line}, in the same letter case.`;
  }
  if (cause.includes("entity")) return "Write the character itself, or one of &amp; &lt; &gt; &quot; &apos;.";
  if (cause.includes("declaration"))
    return 'Put <?xml version="1.0"?> before any comment or empty line, or leave it out.';
  if (cause.includes("unquoted")) return "Put straight quotes round the value.";
  if (cause.includes("root")) return "Put everything inside one outermost tag.";
  return "Check the tags and quotes here. Write a < in text as &lt;, and remove control characters and no-break spaces.";
}
