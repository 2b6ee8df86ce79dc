import type { Files } from "../files.js";
import { type Position, type Problem, startOf } from "../problem.js";
import { Report } from "../report.js";
import type { Path } from "../source.js";
import { atOnce, finish, type Steps } from "../steps.js";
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
  /** While its result is held, nothing need parse the file again at one go. */
  parse?(): Steps<Parsed>;
}

export interface Parsed {
  tree: Tree;
  value: unknown;
  /** With those of its includes. */
  characters: number;
}

export interface LpmlResult {
  document?: LpmlDocument;
  problems: Problem[];
  /** While it is held, the document need not parse the file again. */
  parsed?: Parsed;
}

/** Reads an LPML, JSON5 or JSON file with its includes. There is a document unless there is an error. */
export function* readLpmlInSteps(file: string, files: Files): Steps<LpmlResult> {
  // The file may have changed on disk by the time that a position is asked for.
  const texts = new Map<string, string>();
  const asFirstRead: Files = {
    resolve: (from, reference) => files.resolve(from, reference),
    text: (name, maxBytes) => texts.get(name) ?? texts.set(name, files.text(name, maxBytes)).get(name)!,
  };
  function* parse(): Steps<{ parsed?: Parsed; problems: Problem[] }> {
    const link = (report: Report) => new Linker(asFirstRead, report).load(file, () => startOf(file));
    const { result, problems } = yield* Report.collect(link);
    if (!result?.tree) return { problems };
    const { tree, size } = result;
    return { parsed: { tree, value: yield* toValue(tree.root), characters: size.characters }, problems };
  }
  const { parsed, problems } = yield* parse();
  return parsed ? { document: documentOf(parsed, parse), problems, parsed } : { problems };
}

export const readLpml = atOnce(readLpmlInSteps);

/** A tree and its value are many times the size of their text and seldom needed after a load, so they are let go and parsed again. */
function documentOf(first: Parsed, parseAgain: () => Steps<{ parsed?: Parsed }>): LpmlDocument {
  let held = new WeakRef(first);
  function* parse(): Steps<Parsed> {
    const parsed = held.deref() ?? (yield* parseAgain()).parsed!;
    held = new WeakRef(parsed);
    return parsed;
  }
  const parsed = () => held.deref() ?? finish(parse());
  return {
    parse,
    get value() {
      return parsed().value;
    },
    positionOf: (path, part = "value") => positionIn(parsed().tree, path, part),
  };
}
