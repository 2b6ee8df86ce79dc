import type { Position } from "../../formats/problem.js";
import { quoted, type Report } from "../../formats/report.js";
import type { XmlElement } from "../../formats/xml/elements.js";
import type { InlineScript } from "../../sim/core/vocabulary.js";
import type { Knowledge } from "../../sim/features/chat/aiml/knowledge.js";
import { suggest } from "../suggest.js";
import type { GroupedWarnings } from "./warnings.js";

export type ClauseReader = (kind: "if" | "do", text: string, at: Position) => InlineScript | undefined;

/** One AIML file on its way into a brain. */
export class BrainFile {
  constructor(
    readonly name: string,
    readonly knowledge: Knowledge,
    private readonly report: Report,
    private readonly warnings: GroupedWarnings,
    private readonly readClause?: ClauseReader,
  ) {}

  private positionOf({ line, column }: XmlElement): Position {
    return { file: this.name, line, column };
  }

  error(element: XmlElement, message: string): undefined {
    return this.report.error(this.positionOf(element), message);
  }

  /** Warnings of one kind are reported together. */
  warn(element: XmlElement, kind: string, message = () => kind): undefined {
    this.warnings.add(kind, this.positionOf(element), message);
  }

  /** Returns the clause's index in the brain. */
  addClause(kind: "if" | "do", text: string, element: XmlElement): number {
    return this.knowledge.clauses.push(this.readClause?.(kind, text, this.positionOf(element))) - 1;
  }

  /** An `if` that was ignored would let every player through. */
  refuseIf(element: XmlElement): void {
    if (element.attributes.if === undefined) return;
    this.error(element, 'Only a <condition> or an <li> in one can test an if. Use <condition if="…">.');
  }

  checkTable(kind: "set" | "map", name: string, element: XmlElement): void {
    const known = this.knowledge.tables[`${kind}s`];
    if (known.has(name)) return;
    const cause = `There is no ${kind} ${quoted(name)}.`;
    this.warn(
      element,
      cause,
      () => `${cause} ${suggest(name, known.keys(), `Add the file ${quoted(`${name}.${kind}`)}.`)}`,
    );
  }
}
