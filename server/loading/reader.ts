import { z } from "zod";
import { type LpmlDocument, readLpmlInSteps } from "../formats/lpml/index.js";
import { path } from "../formats/platform.js";
import { hasErrors, type Position, type Problem, problemAt } from "../formats/problem.js";
import type { Steps } from "../formats/steps.js";
import { isMapping } from "../formats/values.js";
import type { FeatureSet } from "../sim/core/feature-set.js";
import type { Checked, Path } from "../sim/core/load.js";
import { type Kind, looseKey } from "../sim/core/vocabulary.js";
import type { ReadScript } from "../sim/features/scripts/checks.js";
import type { LoadCache, Reference } from "./cache.js";
import { Catalog } from "./catalog.js";
import { Conformer, pathInto } from "./conform.js";
import { Draft } from "./draft.js";
import { explain } from "./explain.js";
import { Folder } from "./folder.js";
import { spellingsOf } from "./schema-facts.js";

/** Advice for a wrong name is sought among all the right ones, so thousands of both would take minutes. */
const MAX_ERRORS = 500;

/** In characters. */
const SLOW_TO_PARSE = 20_000;
const ITEMS_PER_CHECK = 200;

class TooManyErrors {}

/** Those of the files that have a long list. */
const longDocuments = new WeakMap<Checked<unknown>, LpmlDocument>();

/** A key whose value is a long list, if its schema has rules only for each item. */
function longListIn(schema: z.ZodType, value: unknown) {
  for (const [written, items] of Object.entries(isMapping(value) ? value : {})) {
    if (!Array.isArray(items) || items.length <= ITEMS_PER_CHECK || !(schema instanceof z.ZodObject)) continue;
    const key = spellingsOf(schema).get(looseKey(written));
    const listSchema = key && schema.shape[key] instanceof z.ZodDefault && schema.shape[key].unwrap();
    const hasRules = [schema, schema.shape[key ?? ""], listSchema].some((each) => each?.def?.checks?.length);
    if (key && listSchema instanceof z.ZodArray && !hasRules) return { key, written, items, listSchema };
  }
  return undefined;
}

/** Reads the files of one content folder against their schemas, and gathers every problem. */
export class Reader {
  readonly problems: Problem[] = [];
  /** Every `if` and `do` that has been read outside a script. */
  readonly clauses: ReadScript[] = [];
  readonly folder: Folder;
  readonly catalog: Catalog;
  errorCount = 0;

  readonly byKind = new Map<Kind, Map<string, Checked<never>>>();
  /** Large files as they were parsed, kept to the end of the load so that no position needs a second parse. */
  private readonly held: object[] = [];
  /** What the running call of `remember` has read. */
  private dependencies?: { files: Set<string>; references: Map<string, Reference> };

  constructor(
    root: string,
    readonly features: FeatureSet,
    npcsInCode: readonly string[],
    private readonly cache: LoadCache,
    draft = new Draft(),
  ) {
    this.folder = new Folder(root, (file) => this.dependOn(path.resolve(file)), draft);
    this.catalog = new Catalog(root, npcsInCode, this.problems, draft);
  }

  /** Runs `work`, unless an earlier load ran it with the same inputs, files and references. Calls do not nest. */
  remember<T>(key: string, inputs: readonly unknown[], work: () => T): T {
    const known = this.recall(key, inputs);
    if (known) return known.value as T;
    const keep = this.record(key, inputs);
    return keep(work());
  }

  *rememberSteps<T>(key: string, inputs: readonly unknown[], work: () => Steps<T>): Steps<T> {
    const known = this.recall(key, inputs);
    if (known) return known.value as T;
    const keep = this.record(key, inputs);
    return keep(yield* work());
  }

  private recall(key: string, inputs: readonly unknown[]): { value: unknown } | undefined {
    const known = this.cache.get(key, inputs);
    if (!known?.references.every(this.isUnchanged)) return undefined;
    for (const warning of known.warnings) this.problems.push(warning);
    for (const clause of known.clauses) this.clauses.push(clause);
    return known;
  }

  /** Notes all that is read and reported until the function that it gives is called with the result. */
  private record(key: string, inputs: readonly unknown[]): <T>(value: T) => T {
    const [problemsBefore, clausesBefore] = [this.problems.length, this.clauses.length];
    const found = { files: new Set<string>(), references: new Map<string, Reference>() };
    this.dependencies = found;
    return (value) => {
      this.dependencies = undefined;
      const [warnings, clauses] = [this.problems.slice(problemsBefore), this.clauses.slice(clausesBefore)];
      const [files, references] = [[...found.files], [...found.references.values()]];
      if (!hasErrors(warnings)) this.cache.set(key, { inputs, value, warnings, clauses, files, references });
      return value;
    };
  }

  /** The watcher must know at once, since the file may be saved again before this load ends. */
  private dependOn(file: string): void {
    if (this.dependencies?.files.add(file)) this.cache.asked.add(file);
  }

  private readonly isUnchanged = ({ kinds, written, id }: Reference) => this.catalog.resolve(kinds, written) === id;

  report(position: Position, message: string, severity?: Problem["severity"]): undefined {
    this.problems.push(problemAt(position, message, severity));
    if (severity === "warning" || ++this.errorCount < MAX_ERRORS) return;
    this.problems.push(problemAt(position, `the check stops after ${MAX_ERRORS} errors. Fix these, then check again.`));
    throw new TooManyErrors();
  }

  /** Runs the whole load. It gives nothing if that reports too many errors to go on. */
  *run<T>(load: Steps<T>): Steps<T | undefined> {
    try {
      return yield* load;
    } catch (thrown) {
      if (!(thrown instanceof TooManyErrors)) throw thrown;
      return undefined;
    } finally {
      this.held.length = 0;
    }
  }

  read<Schema extends z.ZodType>(file: string, schema: Schema): Steps<Checked<z.output<Schema>> | undefined> {
    return this.rememberSteps(file, [], () => this.readAfresh(file, schema));
  }

  /** Call before checking a file that an earlier load may have read. Locating a mistake in it then causes no pause. */
  *hold(file: Checked<unknown>): Steps {
    const parsing = longDocuments.get(file)?.parse?.();
    if (parsing) this.held.push(yield* parsing);
  }

  protected *documentOf(file: string): Steps<LpmlDocument | undefined> {
    const { document, problems, parsed } = yield* readLpmlInSteps(file, this.folder);
    this.problems.push(...problems);
    if (parsed && parsed.characters > SLOW_TO_PARSE) this.held.push(parsed);
    return document;
  }

  /** Every file of a kind that can be read, by id. They are read once for each load. */
  *readAll<Schema extends z.ZodType>(
    kind: Kind,
    schema: Schema,
  ): Steps<ReadonlyMap<string, Checked<z.output<Schema>>>> {
    if (this.byKind.has(kind)) return this.byKind.get(kind)!;
    const files = new Map<string, Checked<never>>();
    for (const { id, file, isChatOnly } of this.catalog.entries(kind)) {
      const checked = !isChatOnly && (yield* this.read(file, schema));
      if (checked) files.set(id, checked as Checked<never>);
      yield;
    }
    this.byKind.set(kind, files);
    this.cache.schemas.set(kind, schema);
    return files;
  }

  /** Reads each kind of file that earlier loads did. A feature, which gets its files in one call, then need not pause. */
  *readAhead(): Steps {
    for (const [kind, schema] of this.cache.schemas) yield* this.readAll(kind, schema);
  }

  /** Zod cannot pause, so a long list at the top of a file, such as a zone's spawns, is checked in parts. */
  private *readAfresh<Schema extends z.ZodType>(file: string, schema: Schema) {
    const document = yield* this.documentOf(file);
    const long = document && longListIn(schema, document.value);
    if (!long) return document && this.check(document, schema);
    const { key, written, items, listSchema } = long;
    const checked = this.check({ ...document, value: { ...(document.value as object), [written]: [] } }, schema);
    const parts: (Checked<unknown[]> | undefined)[] = [];
    for (let start = 0; start < items.length; start += ITEMS_PER_CHECK) {
      yield;
      const positionOf: LpmlDocument["positionOf"] = ([index = 0, ...inner], part) =>
        document.positionOf([written, start + Number(index), ...inner], part);
      parts.push(this.check({ value: items.slice(start, start + ITEMS_PER_CHECK), positionOf }, listSchema));
    }
    if (!checked) return undefined;
    const at: Checked<unknown>["at"] = (path, part) => document.positionOf(pathInto(path, document.value), part);
    if (!parts.every((part) => part !== undefined)) return { ...checked, isWhole: false, at };
    const value = { ...(checked.value as object), [key]: ([] as unknown[]).concat(...parts.map(({ value }) => value)) };
    const mentions = [checked, ...parts].flatMap(({ mentions }) => mentions);
    const whole = { ...checked, value: value as z.output<Schema>, mentions, at };
    longDocuments.set(whole, document);
    return whole;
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
