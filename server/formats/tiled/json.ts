// A bundler cannot follow the main file of jsonc-parser, so package.json leads it to another.
import { type ParseErrorCode, printParseErrorCode, visit } from "#jsonc-parser";
import type { Report } from "../report.js";
import { CURLY_QUOTE, type Path, type Source } from "../source.js";
import { mapInSteps, type Steps } from "../steps.js";
import { type MapBudget, TILED_LIMITS, TOO_DEEP } from "./limits.js";
import { SAVE_AGAIN, type TiledDocument } from "./part.js";

const SPACE = /[ \t\r\n]*/y;
const SCALAR = /[\w.+-]+/y;

const MISTAKES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  ValueExpected: "a value should come here",
  PropertyNameExpected: "a key in double quotes should come here",
  ColonExpected: "a colon should come here",
  CommaExpected: "a comma or a closing bracket should come here",
  EndOfFileExpected: "the file should end here",
  InvalidCommentToken: "JSON has no comments",
  UnexpectedEndOfString: "this string is not closed on its line",
  InvalidEscapeCharacter: "a backslash in a string must be doubled",
  InvalidUnicode: "a backslash in a string must be doubled",
  InvalidCharacter: "this string holds a tab or another control character",
};

/** `JSON.parse` builds the value, and positions are looked up in the text only when they are wanted. */
export function* parseJson(source: Source, report: Report, budget: MapBudget): Steps<TiledDocument> {
  const ends = yield* findContainers(source, report, budget);
  const outline = new Outline(source, ends);
  const start = source.endOf(SPACE, 0);
  const isOneContainer = ends.has(start) && source.endOf(SPACE, ends.get(start)!) === source.text.length;
  if (!isOneContainer && /[[{]/.test(source.text[start]!)) return yield* refuseSyntax(source, report);
  try {
    const value: unknown = isOneContainer ? yield* parseContainer(source.text, start, ends) : JSON.parse(source.text);
    return { file: source.file, value, positionOf: (path) => source.positionAt(outline.offsetOf(path)) };
  } catch {
    return yield* refuseSyntax(source, report);
  }
}

/** `JSON.parse` cannot pause, so it is given about this many characters at a time. */
const RUN_LENGTH = 2 ** 17;
const [QUOTE, COMMA, BRACKET, CLOSING_BRACKET, BRACE, CLOSING_BRACE] = [34, 44, 91, 93, 123, 125];

/**
 * Finds the comma or closing bracket that ends a run of a container's items. An item that holds a long container is a
 * run of its own, and `long` is where that container starts.
 */
function endOfRun(
  text: string,
  from: number,
  closer: number,
  ends: Map<number, number>,
): { end: number; long?: number } {
  let long: number | undefined;
  let lastComma: number | undefined;
  for (let at = from; at < closer; at++) {
    const char = text.charCodeAt(at);
    if (char === COMMA) {
      if (at - from > RUN_LENGTH) return { end: at, long };
      lastComma = at;
    } else if (char === QUOTE) at = stringEnd(text, at) - 1;
    else if (char === BRACKET || char === BRACE) {
      const end = ends.get(at)!;
      if (end - at > RUN_LENGTH) {
        if (lastComma !== undefined) return { end: lastComma };
        long = at;
      }
      at = end - 1;
    }
  }
  return { end: closer, long };
}

/** Gives and refuses what `JSON.parse` would, for the list or object at `start`. */
function* parseContainer(text: string, start: number, ends: Map<number, number>): Steps<unknown> {
  const closer = ends.get(start)! - 1;
  const runs: unknown[][] = [];
  for (let from = start + 1; from <= closer; ) {
    const { end, long } = endOfRun(text, from, closer, ends);
    const inner = long ? `${text.slice(from, long)} null ${text.slice(ends.get(long), end)}` : text.slice(from, end);
    const parsed = JSON.parse(text[start] + inner + text[closer]);
    if (long) parsed[Object.keys(parsed)[0]!] = yield* parseContainer(text, long, ends);
    if (from === start + 1 && end === closer) return parsed;
    runs.push(Array.isArray(parsed) ? parsed : Object.entries(parsed));
    if (runs.at(-1)!.length === 0) throw new SyntaxError("A comma stands beside no item.");
    from = end + 1;
    yield;
  }
  const items = new Array<unknown>(runs.reduce((total, { length }) => total + length, 0));
  let filled = 0;
  yield* mapInSteps(runs, (run) => {
    for (const item of run) items[filled++] = item;
  });
  return text[start] === "[" ? items : Object.fromEntries(items as [string, unknown][]);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Passes over the runs that have no mistake. `opening` is a short text that leaves a parser as it would be at `from`. */
function* skipValidRuns(text: string): Steps<{ from: number; opening: string }> {
  const open: { opener: string; closer: string; item: string }[] = [];
  let valid = { from: 0, opening: "" };
  for (let at = 0; at < text.length; at++) {
    const char = text.charCodeAt(at);
    if (char === QUOTE) at = stringEnd(text, at) - 1;
    else if (char === BRACKET) open.push({ opener: "[", closer: "]", item: ",0" });
    else if (char === BRACE) open.push({ opener: '{"":', closer: "}", item: ',"":0' });
    else if (char === CLOSING_BRACKET || char === CLOSING_BRACE) open.pop();
    else if (char === COMMA && at - valid.from > RUN_LENGTH) {
      const closing = open.reduceRight((all, { closer }) => all + closer, open.at(-1)?.item ?? ",");
      if (!isJson(valid.opening + text.slice(valid.from, at) + closing)) break;
      valid = { from: at, opening: `${open.map(({ opener }) => opener).join("")}0` };
      yield;
    }
  }
  return valid;
}

/** Most of the messages of `JSON.parse` have no position, so a slower parser finds the first mistake. */
function* refuseSyntax(source: Source, report: Report): Steps<never> {
  const { from, opening } = yield* skipValidRuns(source.text);
  yield;
  const refuse = (offset: number, cause: string) =>
    report.abandonFile(source.positionAt(offset), `This is not valid JSON: ${cause}. ${SAVE_AGAIN}`);
  const onError = (code: ParseErrorCode, offset: number) =>
    offset < source.text.length
      ? refuse(offset, MISTAKES[printParseErrorCode(code)] ?? strayAt(source, offset))
      : refuse(offset, "the file ends too early");
  const rest = opening + source.text.slice(from);
  visit(rest, { onError: (code, at) => onError(code, from + at - opening.length) }, { disallowComments: true });
  return refuse(0, "it cannot be read");
}

function strayAt(source: Source, offset: number): string {
  const char = source.text[offset]!;
  if (CURLY_QUOTE.test(char)) return "curly quotes must be straight ones";
  return /\s/.test(char) ? "a no-break space must be a plain one" : `${source.quoteAt(offset)} cannot stand here`;
}

/** The offset after the string that starts at `start`, or the end of the text. */
function stringEnd(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

/** The end of every list and object by its start. It runs before `JSON.parse`, which has no limits of its own. */
function* findContainers(source: Source, report: Report, budget: MapBudget): Steps<Map<number, number>> {
  const ends = new Map<number, number>();
  const open: number[] = [];
  const mark = /["[\]{}:]/g;
  const here = () => source.positionAt(mark.lastIndex - 1);
  while (mark.test(source.text)) {
    const offset = mark.lastIndex - 1;
    const char = source.text[offset];
    if (char === '"') mark.lastIndex = stringEnd(source.text, offset);
    else if (char === ":") budget.spend("keys", 1, here);
    else if (open.length === 0 && (char === "]" || char === "}")) break;
    else if (char === "]" || char === "}") ends.set(open.pop()!, offset + 1);
    else if (open.push(offset) > TILED_LIMITS.nesting) report.abandonFile(here(), TOO_DEEP);
    else budget.spend("elements", 1, here);
    if (char === "]" || char === "}") yield;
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
