import type { Position } from "../problem.js";
import type { Source } from "../source.js";
import type { XmlElement } from "./elements.js";

interface Stop {
  readonly message: string;
  /** How far the parser had read. */
  readonly offset: number;
  readonly innermost: XmlElement | undefined;
}

/** Turns the parser's objection into a place and a message that says what to do. */
export function explainXmlError(source: Source, { message, offset, innermost }: Stop): [Position, string] {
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
