import type { Report } from "../report.js";
import type { Path, Source } from "../source.js";
import { type Budget, TOO_DEEP } from "./budget.js";
import { findSyntaxError, SCALAR, SPACE, stringEnd } from "./json-syntax.js";
import { TILED_LIMITS } from "./limits.js";
import { SAVE_AGAIN, type TiledDocument } from "./part.js";

/** `JSON.parse` builds the value, and positions are looked up in the text only when they are wanted. */
export function parseJson(source: Source, report: Report, budget: Budget): TiledDocument {
  const outline = new Outline(source, findContainers(source, report, budget));
  try {
    const value: unknown = JSON.parse(source.text);
    return { file: source.file, value, positionOf: (path) => source.positionAt(outline.offsetOf(path)) };
  } catch {
    // Most of Node's own messages have no position.
    const { offset, cause } = findSyntaxError(source);
    return report.abandonFile(source.positionAt(offset), `This is not valid JSON: ${cause}. ${SAVE_AGAIN}`);
  }
}

/** The end of every list and object by its start. It runs before `JSON.parse`, which has no limits of its own. */
function findContainers(source: Source, report: Report, budget: Budget): Map<number, number> {
  const ends = new Map<number, number>();
  const open: number[] = [];
  const mark = /["[\]{}]/g;
  const here = () => source.positionAt(mark.lastIndex - 1);
  while (mark.test(source.text)) {
    const offset = mark.lastIndex - 1;
    const char = source.text[offset];
    if (char === '"') mark.lastIndex = stringEnd(source.text, offset);
    else if (char === "]" || char === "}") ends.set(open.pop() ?? -1, offset + 1);
    else if (open.push(offset) > TILED_LIMITS.nesting) report.abandonFile(here(), TOO_DEEP);
    else budget.spend("elements", 1, here);
  }
  return ends;
}

/** Where the children of a list or object start. Only an object has keys. */
interface Children {
  starts: number[];
  keys: string[];
}

/** Finds values in text that is known to be valid JSON. */
class Outline {
  private readonly children = new Map<number, Children>();

  constructor(
    private readonly source: Source,
    private readonly ends: Map<number, number>,
  ) {}

  offsetOf(path: Path): number {
    let offset = this.source.endOf(SPACE, 0);
    for (const step of path) {
      if (!this.ends.has(offset)) break;
      const { starts, keys } = this.childrenOf(offset);
      const start = starts[typeof step === "number" ? step : keys.lastIndexOf(step)];
      if (start === undefined) break;
      offset = start;
    }
    return offset;
  }

  private childrenOf(container: number): Children {
    const known = this.children.get(container);
    if (known) return known;
    const { source } = this;
    const afterPunctuation = (offset: number) => source.endOf(SPACE, source.endOf(SPACE, offset) + 1);
    const children: Children = { starts: [], keys: [] };
    const closer = this.ends.get(container)! - 1;
    for (let offset = afterPunctuation(container); offset < closer; offset = afterPunctuation(this.endOf(offset))) {
      if (source.text[container] === "{") {
        const keyEnd = this.endOf(offset);
        children.keys.push(JSON.parse(source.text.slice(offset, keyEnd)));
        offset = afterPunctuation(keyEnd);
      }
      children.starts.push(offset);
    }
    this.children.set(container, children);
    return children;
  }

  private endOf(start: number): number {
    const { source } = this;
    if (source.text[start] === '"') return stringEnd(source.text, start);
    return this.ends.get(start) ?? source.endOf(SCALAR, start);
  }
}
