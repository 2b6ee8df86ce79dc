import { Report } from "../report.js";
import { type Path, Source } from "../source.js";
import { Parser } from "./parser.js";
import { Scanner } from "./scanner.js";
import type { Node, Span } from "./tree.js";

/** The tree of one text, with its includes left unread. There is none if the text has an error. */
export const parseAlone = (text: string): Node | undefined =>
  Report.collect((report) => report.withinFile(() => new Parser(new Scanner(new Source("", text), report)).parse()))
    .result;

/** A key or a value, as it stands in the text. */
export interface Token extends Span {
  /** With keys as written. */
  path: Path;
  /** What a key, a plain value or an include says. */
  says?: unknown;
  role: "key" | Node["kind"];
  /** An object's own. */
  keys?: Token[];
}

function* tokensOf(node: Node, path: Path): Generator<Token> {
  const says = node.kind === "scalar" ? node.value : node.kind === "include" ? node.reference : undefined;
  const entries = node.kind === "object" ? [...node.entries] : [];
  const keys = entries.map(
    ([key, { start, end }]): Token => ({ start, end, path: [...path, key], says: key, role: "key" }),
  );
  yield { start: node.start, end: node.end, path, says, role: node.kind, keys };
  yield* keys;
  if (node.kind === "list") for (const [index, item] of node.items.entries()) yield* tokensOf(item, [...path, index]);
  for (const [key, entry] of entries) yield* tokensOf(entry.node, [...path, key]);
}

/** Finds what begins at a line and column of a text. */
export function outline(text: string): (at: { line: number; column: number }) => Token | undefined {
  const [root, source] = [parseAlone(text), new Source("", text)];
  const nameOf = ({ line, column }: { line: number; column: number }) => `${line}:${column}`;
  const tokens = new Map(
    [...(root ? tokensOf(root, []) : [])].map((token) => [nameOf(source.positionAt(token.start)), token]),
  );
  return (at) => tokens.get(nameOf(at));
}
