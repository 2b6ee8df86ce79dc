import { z } from "zod";
import { type LpmlDocument, readLpml } from "../formats/lpml/index.js";
import { path } from "../formats/platform.js";
import { hasErrors, type Position, type Problem, problemAt } from "../formats/problem.js";
import { isMapping } from "../formats/values.js";
import type { FeatureSet } from "../sim/core/feature-set.js";
import type { Checked, Path } from "../sim/core/load.js";
import type { Kind } from "../sim/core/vocabulary.js";
import type { ReadScript } from "../sim/features/scripts/checks.js";
import type { LoadCache, Reference } from "./cache.js";
import { Catalog } from "./catalog.js";
import { Conformer, pathInto } from "./conform.js";
import { Draft } from "./draft.js";
import { explain } from "./explain.js";
import { Folder } from "./folder.js";

/** Advice for a wrong name is sought among all the right ones, so thousands of both would take minutes. */
const MAX_ERRORS = 500;

class TooManyErrors {}

/** Reads the files of one content folder against their schemas, and gathers every problem. */
export class Reader {
  readonly problems: Problem[] = [];
  /** Every `if` and `do` that has been read outside a script. */
  readonly clauses: ReadScript[] = [];
  readonly folder: Folder;
  readonly catalog: Catalog;
  errorCount = 0;

  readonly byKind = new Map<Kind, Map<string, Checked<never>>>();
  /** What the running call of `remember` has read. */
  private dependencies?: { files: Set<string>; references: Map<string, Reference> };

  constructor(
    root: string,
    readonly features: FeatureSet,
    npcsInCode: readonly string[],
    private readonly cache: LoadCache,
    draft = new Draft(),
  ) {
    this.folder = new Folder(root, (file) => this.dependencies?.files.add(path.resolve(file)), draft);
    this.catalog = new Catalog(root, npcsInCode, this.problems, draft);
  }

  /** Runs `work`, unless an earlier load ran it with the same inputs, files and references. Calls do not nest. */
  remember<T>(key: string, inputs: readonly unknown[], work: () => T): T {
    const known = this.cache.get(key, inputs);
    if (known?.references.every(this.isUnchanged)) {
      for (const warning of known.warnings) this.problems.push(warning);
      for (const clause of known.clauses) this.clauses.push(clause);
      return known.value as T;
    }
    const [problemsBefore, clausesBefore] = [this.problems.length, this.clauses.length];
    const found = { files: new Set<string>(), references: new Map<string, Reference>() };
    this.dependencies = found;
    const value = work();
    this.dependencies = undefined;
    const [warnings, clauses] = [this.problems.slice(problemsBefore), this.clauses.slice(clausesBefore)];
    const [files, references] = [[...found.files], [...found.references.values()]];
    for (const file of files) this.cache.asked.add(file);
    if (!hasErrors(warnings)) this.cache.set(key, { inputs, value, warnings, clauses, files, references });
    return value;
  }

  private readonly isUnchanged = ({ kinds, written, id }: Reference) => this.catalog.resolve(kinds, written) === id;

  report(position: Position, message: string, severity?: Problem["severity"]): undefined {
    this.problems.push(problemAt(position, message, severity));
    if (severity === "warning" || ++this.errorCount < MAX_ERRORS) return;
    this.problems.push(problemAt(position, `the check stops after ${MAX_ERRORS} errors. Fix these, then check again.`));
    throw new TooManyErrors();
  }

  /** Gives nothing if `load` reports too many errors to go on. */
  untilTooManyErrors<T>(load: () => T): T | undefined {
    try {
      return load();
    } catch (thrown) {
      if (!(thrown instanceof TooManyErrors)) throw thrown;
      for (const file of this.dependencies?.files ?? []) this.cache.asked.add(file);
      return undefined;
    }
  }

  read<Schema extends z.ZodType>(file: string, schema: Schema): Checked<z.output<Schema>> | undefined {
    return this.remember(file, [], () => {
      const { document, problems } = readLpml(file, this.folder);
      this.problems.push(...problems);
      return document && this.check(document, schema);
    });
  }

  /** Every file of a kind that can be read, by id. They are read once for each load. */
  readAll<Schema extends z.ZodType>(kind: Kind, schema: Schema): ReadonlyMap<string, Checked<z.output<Schema>>> {
    if (this.byKind.has(kind)) return this.byKind.get(kind)!;
    const files = new Map<string, Checked<never>>();
    for (const { id, file, isChatOnly } of this.catalog.entries(kind)) {
      const checked = !isChatOnly && this.read(file, schema);
      if (checked) files.set(id, checked as Checked<never>);
    }
    this.byKind.set(kind, files);
    return files;
  }

  /** Where only some keys are wrong, the rest is still returned, so that its problems are found in the same run. */
  check<Schema extends z.ZodType>(document: LpmlDocument, schema: Schema): Checked<z.output<Schema>> | undefined {
    const at = (path: Path, part?: "key" | "value") => document.positionOf(pathInto(path, document.value), part);
    const conformer = new Conformer(this.catalog, (path, part, message, severity) =>
      this.report(at(path, part), message, severity),
    );
    const input = conformer.conform(schema, document.value, []);
    const mentions = conformer.mentions.map(({ kind, value, path }) => ({ kind, value, at: () => at(path) }));
    for (const [key, reference] of conformer.references) this.dependencies?.references.set(key, reference);
    const keys = isMapping(input) ? Object.keys(input) : [];
    const result = schema.safeParse(input, { reportInput: true });
    if (result.success) return { value: result.data, keys, isWhole: true, mentions, at };

    const mistakes = explain(result.error.issues);
    for (const { path, message } of mistakes) this.report(at(path), message);
    const wrongKeys = new Set(mistakes.map(({ path }) => path[0]));
    const rest = Object.entries(isMapping(input) ? input : {}).filter(([key]) => !wrongKeys.has(key));
    const salvaged = z.safeParse(schema, Object.fromEntries(rest));
    return salvaged.success ? { value: salvaged.data, keys, isWhole: false, mentions, at } : undefined;
  }
}
