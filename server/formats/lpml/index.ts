import type { Files } from "../files.js";
import { type Position, type Problem, startOf } from "../problem.js";
import { Report } from "../report.js";
import type { Path } from "../source.js";
import { Linker } from "./linker.js";
import { positionIn, type Tree, toValue } from "./tree.js";

export { LPML_LIMITS } from "./limits.js";

export interface LpmlDocument {
  readonly value: unknown;
  /**
   * Where a value (the default) or its key stands, in whichever included file that is. Keys are as written.
   * A path that does not exist gives its deepest ancestor that does.
   */
  positionOf(path: Path, part?: "key" | "value"): Position;
}

/** Reads an LPML, JSON5 or JSON file with its includes. There is a document unless there is an error. */
export function readLpml(file: string, files: Files): { document?: LpmlDocument; problems: Problem[] } {
  // The file may have changed on disk by the time that a position is asked for.
  const texts = new Map<string, string>();
  const asFirstRead: Files = {
    resolve: (from, reference) => files.resolve(from, reference),
    text: (name, maxBytes) => texts.get(name) ?? texts.set(name, files.text(name, maxBytes)).get(name)!,
  };
  const parse = () => Report.collect((report) => new Linker(asFirstRead, report).load(file, () => startOf(file))?.tree);
  const { result: tree, problems } = parse();
  if (!tree) return { problems };
  return { document: documentOf(tree, () => parse().result!), problems };
}

/** A tree and its value are many times the size of their text and seldom needed after a load, so they are let go and parsed again. */
function documentOf(first: Tree, parseAgain: () => Tree): LpmlDocument {
  const hold = (tree: Tree) => new WeakRef({ tree, value: toValue(tree.root) });
  let held = hold(first);
  const parsed = () => {
    if (!held.deref()) held = hold(parseAgain());
    return held.deref()!;
  };
  return {
    get value() {
      return parsed().value;
    },
    positionOf: (path, part = "value") => positionIn(parsed().tree, path, part),
  };
}
