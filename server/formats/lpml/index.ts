import type { Files } from "../files.js";
import { type Position, type Problem, startOf } from "../problem.js";
import { Report } from "../report.js";
import type { Path } from "../source.js";
import { Linker } from "./linker.js";
import { positionIn, toValue } from "./tree.js";

export { LPML_LIMITS } from "./limits.js";

export interface LpmlDocument {
  value: unknown;
  /**
   * Where a value (the default) or its key stands, in whichever included file that is. Keys are as written.
   * A path that does not exist gives its deepest ancestor that does.
   */
  positionOf(path: Path, part?: "key" | "value"): Position;
}

/** Reads an LPML, JSON5 or JSON file with its includes. There is a document unless there is an error. */
export function readLpml(file: string, files: Files): { document?: LpmlDocument; problems: Problem[] } {
  const { result: tree, problems } = Report.collect(
    (report) => new Linker(files, report).load(file, () => startOf(file))?.tree,
  );
  if (!tree) return { problems };
  const document: LpmlDocument = {
    value: toValue(tree.root),
    positionOf: (path, part = "value") => positionIn(tree, path, part),
  };
  return { document, problems };
}
