import type { Position } from "../problem.js";
import type { Path, Source } from "../source.js";

/** Offsets into the file's text. `end` is one past the last character. */
export interface Span {
  start: number;
  end: number;
}

export interface ScalarNode extends Span {
  kind: "scalar";
  value: string | number | boolean | null;
}

export interface IncludeNode extends Span {
  kind: "include";
  reference: string;
  /** How many lists and objects stand around it in its own file. */
  nesting: number;
  target?: Tree;
}

export interface ListNode extends Span {
  kind: "list";
  items: Node[];
}

/** The span is that of the key. */
export interface Entry extends Span {
  node: Node;
}

export interface ObjectNode extends Span {
  kind: "object";
  entries: Map<string, Entry>;
}

export type Node = ScalarNode | IncludeNode | ListNode | ObjectNode;

export interface Tree {
  source: Source;
  root: Node;
}

/** The plain value of a tree whose includes are all linked. A file included twice gives two copies. */
export function toValue(node: Node): unknown {
  switch (node.kind) {
    case "scalar":
      return node.value;
    case "include":
      return toValue(node.target!.root);
    case "list":
      return node.items.map(toValue);
    case "object":
      return toObject(node);
  }
}

function toObject({ entries }: ObjectNode): object {
  const object: Record<string, unknown> = {};
  for (const [key, { node }] of entries) {
    const value = toValue(node);
    // Assigning to "__proto__" would replace the prototype.
    if (key !== "__proto__") object[key] = value;
    else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
  }
  return object;
}

function throughIncludes(tree: Tree): Tree {
  return tree.root.kind === "include" ? throughIncludes(tree.root.target!) : tree;
}

function entryOf(node: Node, step: string | number): Entry | undefined {
  if (node.kind === "object") return node.entries.get(String(step));
  const item = node.kind === "list" ? node.items[Number(step)] : undefined;
  return item && { start: item.start, end: item.end, node: item };
}

export function positionIn(tree: Tree, path: Path, part: "key" | "value"): Position {
  let value = throughIncludes(tree);
  let key = { source: value.source, start: value.root.start };
  for (const step of path) {
    const entry = entryOf(value.root, step);
    if (!entry) break;
    key = { source: value.source, start: entry.start };
    value = throughIncludes({ source: value.source, root: entry.node });
  }
  return part === "key" ? key.source.positionAt(key.start) : value.source.positionAt(value.root.start);
}
