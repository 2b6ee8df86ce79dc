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
}

function* tokensOf(node: Node, path: Path): Generator<Token> {
  const says = node.kind === "scalar" ? node.value : node.kind === "include" ? node.reference : undefined;
  yield { start: node.start, end: node.end, path, says };
  if (node.kind === "list") for (const [index, item] of node.items.entries()) yield* tokensOf(item, [...path, index]);
  if (node.kind !== "object") return;
  for (const [key, { start, end, node: inner }] of node.entries) {
    yield { start, end, path: [...path, key], says: key };
    yield* tokensOf(inner, [...path, key]);
  }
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
