import type { Position } from "../problem.js";
import type { Path, Source } from "../source.js";
import type { Steps } from "../steps.js";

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

/** Work on a list or an object may pause after each so many of its items. */
export const ITEMS_PER_STEP = 32;

/** The plain value of a tree whose includes are all linked. A file included twice gives two copies. */
export function* toValue(node: Node): Steps<unknown> {
  switch (node.kind) {
    case "scalar":
      return node.value;
    case "include":
      return yield* toValue(node.target!.root);
    case "list":
      return yield* toList(node);
    case "object":
      return yield* toObject(node);
  }
}

function* toList({ items }: ListNode): Steps<unknown[]> {
  // A list that grew would keep spare room, and a zone has one for each spawn.
  const list: unknown[] = items.slice();
  for (let index = 0; index < items.length; index++) {
    const item = items[index]!;
    list[index] = item.kind === "scalar" ? item.value : yield* toValue(item);
    if ((index + 1) % ITEMS_PER_STEP === 0) yield;
  }
  return list;
}

function* toObject({ entries }: ObjectNode): Steps<object> {
  const object: Record<string, unknown> = {};
  let count = 0;
  for (const [key, { node }] of entries) {
    if (++count % ITEMS_PER_STEP === 0) yield;
    const value = node.kind === "scalar" ? node.value : yield* toValue(node);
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
