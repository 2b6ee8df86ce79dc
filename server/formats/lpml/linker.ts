import type { Files } from "../files.js";
import type { Position } from "../problem.js";
import { quoted, type Report } from "../report.js";
import { Source } from "../source.js";
import type { Steps } from "../steps.js";
import { addInclude, checkSize, LPML_LIMITS, type Size } from "./limits.js";
import { Parser } from "./parser.js";
import { Scanner } from "./scanner.js";
import type { IncludeNode, Tree } from "./tree.js";

interface LinkedFile {
  /** Absent if the file could not be parsed to its end. */
  tree?: Tree;
  size: Size;
}

/** Parses a file and all that it includes, each once, and points every include at its tree. */
export class Linker {
  private readonly linked = new Map<string, LinkedFile>();
  private readonly open = new Set<string>();

  constructor(
    private readonly files: Files,
    private readonly report: Report,
  ) {}

  *load(file: string, blame: () => Position): Steps<LinkedFile | undefined> {
    const known = this.linked.get(file);
    if (known) return known;
    const text = this.report.tryFiles(blame, () => this.files.text(file, LPML_LIMITS.fileBytes));
    if (text === undefined) return undefined;

    const source = new Source(file, text);
    const parser = new Parser(new Scanner(source, this.report));
    const root = yield* this.report.withinFile(parser.parse());
    this.open.add(file);
    for (const include of parser.includes) yield* this.link(include, source, parser.size);
    this.open.delete(file);

    const linked = { tree: root && { source, root }, size: parser.size };
    this.linked.set(file, linked);
    return linked;
  }

  private *link(include: IncludeNode, from: Source, size: Size): Steps {
    const blame = () => from.positionAt(include.start);
    const file = this.report.tryFiles(blame, () => this.files.resolve(from.file, include.reference));
    if (file === undefined) return;
    if (this.open.has(file)) {
      const cause = `Including ${quoted(include.reference)} leads back to this file, so the includes form a cycle.`;
      return this.report.error(blame(), `${cause} Remove one of them.`);
    }
    checkSize({ includeDepth: this.open.size }, this.report, blame);
    const included = yield* this.load(file, blame);
    if (!included) return;
    include.target = included.tree;
    addInclude(size, included.size, include.nesting);
    checkSize(size, this.report, blame);
    yield;
  }
}
