import type { Position } from "../../formats/problem.js";
import { counted, MAX_PROBLEMS, quoted, type Report } from "../../formats/report.js";
import { childNamed, isElement, textOf, type XmlElement, type XmlNode } from "../../formats/xml/elements.js";
import type { InlineScript } from "../../sim/core/vocabulary.js";
import type { Knowledge } from "../../sim/features/chat/aiml/knowledge.js";
import { suggest } from "../suggest.js";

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

interface Group {
  readonly first: Position;
  readonly message: string;
  count: number;
}

/** A large personality makes one mistake in hundreds of places. Each kind is reported once, at the first. */
export class GroupedWarnings {
  private readonly groups = new Map<string, Group>();

  add(kind: string, at: Position, message: () => string): void {
    const group = this.groups.get(kind);
    if (group) group.count++;
    else if (this.groups.size < MAX_PROBLEMS) this.groups.set(kind, { first: at, message: message(), count: 1 });
  }

  reportTo(report: Report): void {
    for (const { first, message, count } of this.groups.values()) {
      report.warn(first, count > 1 ? `${message} This is the first of ${counted(count)} such places.` : message);
    }
  }
}

/** A piece of a `<pattern>`, `<that>` or `<topic>`, as the text that the matcher reads. */
export function patternText(node: XmlNode, file: BrainFile): string {
  if (!isElement(node)) return node;
  if (node.name !== "set" && node.name !== "bot") {
    file.warn(node, `The tag ${quoted(node.name)} means nothing in a pattern, and only its text is kept. Remove it.`);
    return textOf(node);
  }
  const name = (node.attributes.name ?? textOf(childNamed(node, "name") ?? node)).trim().toLowerCase();
  if (node.name === "set") file.checkTable("set", name, node);
  return `<${node.name}>${name}</${node.name}>`;
}

/** A category's pattern, that and topic, where it has them. `<topic>` around it gives its name. */
export function partsOf(category: XmlElement, outerTopic?: XmlElement) {
  const outerName = outerTopic?.attributes.name;
  return {
    pattern: childNamed(category, "pattern")?.children,
    that: childNamed(category, "that")?.children,
    topic: childNamed(category, "topic")?.children ?? (outerName === undefined ? undefined : [outerName]),
  };
}
