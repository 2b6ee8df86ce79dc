import { Report } from "../report.js";
import { lastAtMost, type Path, Source } from "../source.js";
import { atOnce, type Steps } from "../steps.js";
import { Parser } from "./parser.js";
import { Scanner } from "./scanner.js";
import type { Entry, Node, Span } from "./tree.js";

/** The tree of one text, with its includes left unread. There is none if the text has an error. */
export function* parseAloneInSteps(text: string): Steps<Node | undefined> {
  const parse = (report: Report) => report.withinFile(new Parser(new Scanner(new Source("", text), report)).parse());
  return (yield* Report.collect(parse)).result;
}

export const parseAlone = atOnce(parseAloneInSteps);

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

const keyToken = (path: Path, key: string, { start, end }: Span): Token => ({
  ...{ start, end },
  ...{ path: [...path, key], says: key, role: "key" },
});

/** Finds what begins at a line and column of a text. */
export function* outline(text: string): Steps<(at: { line: number; column: number }) => Token | undefined> {
  const [root, source] = [yield* parseAloneInSteps(text), new Source("", text)];
  const listed = new Map<Node, [string, Entry][]>();

  function tokenAt(offset: number, node: Node, path: Path): Token | undefined {
    if (node.kind === "object" && !listed.has(node)) listed.set(node, [...node.entries]);
    const entries = listed.get(node) ?? [];
    if (node.start === offset) {
      const says = node.kind === "scalar" ? node.value : node.kind === "include" ? node.reference : undefined;
      const keys = entries.map(([key, entry]) => keyToken(path, key, entry));
      return { start: node.start, end: node.end, path, says, role: node.kind, keys };
    }
    if (node.kind === "list") {
      const index = lastAtMost(node.items, offset, ({ start }) => start);
      return node.items[index] && tokenAt(offset, node.items[index], [...path, index]);
    }
    const found = entries[lastAtMost(entries, offset, ([, { start }]) => start)];
    if (!found) return undefined;
    const [key, entry] = found;
    return entry.start === offset ? keyToken(path, key, entry) : tokenAt(offset, entry.node, [...path, key]);
  }

  return (at) => root && tokenAt(source.offsetAt(at), root, []);
}
