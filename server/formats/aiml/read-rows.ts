import { FileError, type Files } from "../files.js";
import { readLpmlInSteps } from "../lpml/index.js";
import type { Position } from "../problem.js";
import type { Report } from "../report.js";
import type { Source } from "../source.js";
import { mapInSteps, type Steps } from "../steps.js";

/** The entries of a set, map, substitution or property file. */
interface Rows {
  readonly rows: readonly (readonly string[])[];
  positionOf(index: number): Position;
}

const isJson = ({ text }: Source) => /^(?:\s|\/\/.*\n)*\[/.test(text.slice(0, 10_000));
const isCell = (value: unknown) => typeof value === "string" || typeof value === "number";

/** Pandorabots writes a JSON list of lists. */
function* readJson({ file, text }: Source, report: Report): Steps<Rows> {
  const thisFileOnly: Files = {
    text: () => text,
    resolve() {
      throw new FileError('Text that begins with "#/" would include a file. Write it as "\\u0023/".');
    },
  };
  const { document, problems } = yield* readLpmlInSteps(file, thisFileOnly);
  if (!document) {
    const error = problems.find(({ severity }) => severity === "error")!;
    return report.abandonFile(error, error.message);
  }
  const positionOf = (index: number) => document.positionOf([index]);
  const rows = yield* mapInSteps((document.value as unknown[]).entries(), ([index, entry]) => {
    const cells = [entry].flat();
    if (cells.every(isCell)) return cells.map(String);
    return report.abandonFile(positionOf(index), 'This entry is not a list of text. Write it like ["red", "wine"].');
  });
  return { rows, positionOf };
}

/** Program AB writes one entry a line. */
function* readLines({ file, text }: Source, split: (line: string) => string[]): Steps<Rows> {
  const rows: string[][] = [];
  const lines: number[] = [];
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const line = written.trim();
    if (line === "" || /^(?:;;|\/\/|#(?:\s|$))/.test(line)) continue;
    rows.push(split(line));
    lines.push(index + 1);
    yield;
  }
  return { rows, positionOf: (index) => ({ file, line: lines[index]!, column: 1 }) };
}

function splitPair(line: string): string[] {
  const inQuotes = /^"([^"]*|")"\s*,\s*"(.*)"$/.exec(line);
  if (inQuotes) return inQuotes.slice(1);
  const at = line.search(/[:=]/);
  return at < 0 ? [line] : [line.slice(0, at).trim(), line.slice(at + 1).trim()];
}

export function* readPhrases(source: Source, report: Report): Steps<string[]> {
  const { rows } = yield* isJson(source) ? readJson(source, report) : readLines(source, (line) => [line]);
  return yield* mapInSteps(rows, (words) => words.join(" "));
}

export function* readPairs(
  source: Source,
  report: Report,
  longest = Number.POSITIVE_INFINITY,
): Steps<[string, string][]> {
  const { rows, positionOf } = yield* isJson(source) ? readJson(source, report) : readLines(source, splitPair);
  return yield* mapInSteps(rows.entries(), ([index, row]): [string, string] => {
    if (row.length !== 2) {
      const example = isJson(source) ? '["ale", "2"]' : "ale:2";
      report.abandonFile(positionOf(index), `This entry is not a key and a value. Write it like ${example}.`);
    }
    if (row.some(({ length }) => length > longest)) {
      report.abandonFile(positionOf(index), `This entry has more than ${longest} characters on one side. Shorten it.`);
    }
    return [row[0]!, row[1]!];
  });
}
