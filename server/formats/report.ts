import { FileError } from "./files.js";
import { type Position, type Problem, problemAt } from "./problem.js";
import type { Steps } from "./steps.js";

/** Errors and warnings are counted apart, so that warnings never crowd out an error. */
export const MAX_PROBLEMS = 100;

class FileAbandoned {}
class ReadAbandoned {}

/** Collects the problems of one read, which may span several files. */
export class Report {
  private readonly errors: Problem[] = [];
  private readonly warnings: Problem[] = [];

  /** Runs a reader. There is a result only if it found no error. */
  static *collect<T>(read: (report: Report) => Steps<T | undefined>): Steps<{ result?: T; problems: Problem[] }> {
    const report = new Report();
    const result = yield* catching(ReadAbandoned, read(report));
    return { result: report.hasErrors ? undefined : result, problems: report.inFileOrder() };
  }

  get hasErrors(): boolean {
    return this.errors.length > 0;
  }

  warn(position: Position, message: string): void {
    if (this.warnings.length < MAX_PROBLEMS) this.warnings.push(problemAt(position, message, "warning"));
  }

  error(position: Position, message: string): undefined {
    if (this.errors.length === MAX_PROBLEMS) {
      this.abandonRead(position, `There are more than ${MAX_PROBLEMS} errors. Fix these, then check the file again.`);
    }
    this.errors.push(problemAt(position, message));
  }

  /** For an error after which the rest of a file cannot be understood. Returns to `withinFile`. */
  abandonFile(position: Position, message: string): never {
    this.error(position, message);
    throw new FileAbandoned();
  }

  /** For a limit that has been passed, where reading on would do the very work that the limit forbids. */
  abandonRead(position: Position, message: string): never {
    this.errors.push(problemAt(position, message));
    throw new ReadAbandoned();
  }

  /** A file that is decoded as it is parsed may turn out not to be text, which also ends it. */
  *withinFile<T>(parse: Steps<T>): Steps<T | undefined> {
    try {
      return yield* catching(FileAbandoned, parse);
    } catch (error) {
      if (error instanceof FileError && error.position) return this.error(error.position, error.message);
      throw error;
    }
  }

  /** Runs a call on `Files`, and blames a refusal on the place that named the file. */
  tryFiles<T>(blame: () => Position, call: () => T): T | undefined {
    try {
      return call();
    } catch (error) {
      if (error instanceof FileError) return this.error(error.position ?? blame(), error.message);
      throw error;
    }
  }

  private inFileOrder(): Problem[] {
    const problems = [...this.errors, ...this.warnings];
    const files = problems.map(({ file }) => file);
    return problems.sort(
      (a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line || a.column - b.column,
    );
  }
}

function* catching<T>(signal: new () => object, steps: Steps<T>): Steps<T | undefined> {
  try {
    return yield* steps;
  } catch (thrown) {
    if (thrown instanceof signal) return undefined;
    throw thrown;
  }
}

/** Text from a file, quoted and cut short enough for a message. */
export const quoted = (text: string) => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);

/** A count with separators between its thousands. */
export const counted = (count: number) => count.toLocaleString("en-US");

/** For each resource, what to say when its limit is passed. */
type Excesses<Resource extends string> = Record<Resource, (limit: string) => string>;

/** What one read has used of the limits that span its files. Passing one ends the read. */
export class Budget<Resource extends string> {
  private readonly spent: Partial<Record<Resource, number>> = {};

  constructor(
    private readonly limits: Readonly<Record<NoInfer<Resource>, number>>,
    private readonly excesses: Excesses<Resource>,
    private readonly report: Report,
  ) {}

  spend(resource: Resource, amount: number, blame: () => Position): void {
    const spent = (this.spent[resource] ?? 0) + amount;
    this.spent[resource] = spent;
    const limit = this.limits[resource];
    if (spent > limit) this.report.abandonRead(blame(), this.excesses[resource](counted(limit)));
  }
}
