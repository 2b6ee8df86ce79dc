import { AIML_LIMITS, personalityBudget } from "../../formats/aiml/limits.js";
import { readAiml } from "../../formats/aiml/read-aiml.js";
import { readPairs, readPhrases } from "../../formats/aiml/read-rows.js";
import { FileError } from "../../formats/files.js";
import { readLpml } from "../../formats/lpml/index.js";
import { closeSync, openSync, path, readSync } from "../../formats/platform.js";
import { type Position, type Problem, startOf } from "../../formats/problem.js";
import { quoted, Report } from "../../formats/report.js";
import { Source } from "../../formats/source.js";
import { atOnce, type Steps } from "../../formats/steps.js";
import { decodeText } from "../../formats/text.js";
import { Brain } from "../../sim/features/chat/aiml/brain.js";
import { Knowledge } from "../../sim/features/chat/aiml/knowledge.js";
import { SUBSTITUTION_NAMES, type Tables } from "../../sim/features/chat/aiml/tables.js";
import type { Folder } from "../folder.js";
import type { Reader } from "../reader.js";
import type { ScriptLoader } from "../scripts.js";
import { suggest } from "../suggest.js";
import { addCategory } from "./categories.js";
import { BrainFile, type ClauseReader, GroupedWarnings } from "./file.js";
import { RedirectLoops } from "./loops.js";

export interface BrainOptions {
  /** Throws `FileError`. The bytes are not used after the next call. */
  bytes(file: string, maxBytes: number): Uint8Array;
  /** Reads the text of a `<do>` or an `if`. Without a clause, the one does nothing and the other is false. */
  clause?: ClauseReader;
}

const isAiml = (file: string) => /\.aiml$/i.test(file);
const isSubstitution = (file: string) => /\.substitution$/i.test(file);

/** Patterns and members are read through the substitutions, and categories are checked against the sets and maps. */
const stageOf = (file: string) => (isSubstitution(file) ? 0 : isAiml(file) ? 2 : 1);

/** Where files of one kind say the same thing, the later wins. There is a brain unless there is an error. */
function* loadBrainInSteps(
  files: readonly string[],
  options: BrainOptions,
): Steps<{ brain?: Brain; problems: Problem[] }> {
  const { result, problems } = yield* Report.collect(function* (report) {
    const knowledge = new Knowledge();
    const warnings = new GroupedWarnings();
    const loops = new RedirectLoops(knowledge);
    const budget = personalityBudget(report);
    for (const name of files.toSorted((a, b) => stageOf(a) - stageOf(b))) {
      const start = () => startOf(name);
      const bytes = report.tryFiles(start, () => options.bytes(name, AIML_LIMITS.fileBytes));
      if (!bytes) continue;
      budget.spend("bytes", bytes.length, start);
      if (!isAiml(name)) budget.spend(isSubstitution(name) ? "substitutions" : "phrases", bytes.length, start);
      const file = new BrainFile(name, knowledge, report, warnings, options.clause?.bind(options));
      yield* report.withinFile(
        isAiml(name)
          ? readAiml(name, bytes, report, budget, (element, topic) => {
              const category = addCategory(element, topic, file);
              if (category) loops.note(category);
            })
          : addTable(name, bytes, knowledge.tables, report),
      );
      yield;
    }
    warnings.reportTo(report);
    yield* loops.reportTo(report);
    return new Brain(knowledge);
  });
  return { brain: result, problems };
}

export const loadBrain = atOnce(loadBrainInSteps);

/** The LPML of an `if` or a `<do>`, whose outer brackets may be left off. Any problem is placed at its tag. */
function parseClause(reader: Reader, kind: "if" | "do", text: string, at: Position): unknown {
  const resolve = () => {
    throw new FileError("A chat cannot include files. Write the actions here.");
  };
  const lpml = /^\s*[[{]/.test(text) ? text : `{${text}\n}`;
  const whole = kind === "do" && /^\s*\{/.test(lpml) ? `[${lpml}\n]` : lpml;
  const { document, problems } = readLpml(at.file, { resolve, text: () => whole });
  for (const { message, severity } of problems) reader.report(at, message, severity);
  return document?.value;
}

/** The brain of a personality, if it has AIML. */
export function* readBrain(reader: Reader, scripts: ScriptLoader, id: string): Steps<Brain | undefined> {
  const files = reader.catalog.chatFilesOf(id);
  if (files.length === 0) return undefined;
  return yield* reader.rememberSteps(`brain ${id}`, files, function* () {
    const { brain, problems } = yield* loadBrainInSteps(files, {
      bytes: bytesFrom(reader.folder),
      clause: (kind, text, at) => scripts.readClause(kind, parseClause(reader, kind, text, at), () => at),
    });
    reader.problems.push(...problems);
    return brain;
  });
}

/**
 * Reads the files of one load into one buffer, of which only the part that is used takes up memory.
 * A buffer for each file would stay until the next full collection, which costs ALICE 14 MB.
 */
export function bytesFrom(folder: Pick<Folder, "realFile"> & Partial<Pick<Folder, "draft">>): BrainOptions["bytes"] {
  let buffer = new Uint8Array();
  return (file, maxBytes) => {
    const drafted = folder.draft?.bytesOf(file);
    const real = folder.realFile(file, maxBytes);
    if (drafted) return drafted;
    if (buffer.length < maxBytes) buffer = new Uint8Array(maxBytes);
    try {
      return buffer.subarray(0, readInto(buffer, real));
    } catch (error) {
      throw new FileError(
        `This file cannot be read (${(error as NodeJS.ErrnoException).code}). Check its permissions.`,
      );
    }
  };
}

function readInto(buffer: Uint8Array, file: string): number {
  const descriptor = openSync(file, "r");
  try {
    for (let length = 0; ; ) {
      const read = readSync(descriptor, buffer, length, buffer.length - length, length);
      if (read === 0) return length;
      length += read;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Reads any file of a personality but AIML. A set, map or substitution is named by its file. */
function* addTable(file: string, bytes: Uint8Array, tables: Tables, report: Report): Steps {
  const source = new Source(file, decodeText(file, bytes));
  const { name, ext } = path.parse(source.file.toLowerCase());
  if (source.text.trim() === "") {
    report.warn(startOf(source.file), "This file is empty, and is ignored. Add entries, or remove it.");
  } else if (ext === ".set") {
    tables.defineSet(name, yield* readPhrases(source, report));
  } else if (ext === ".map") {
    tables.defineMap(name, yield* readPairs(source, report));
  } else if (ext === ".substitution") {
    const known = SUBSTITUTION_NAMES.find((known) => known === name);
    if (known) tables.defineSubstitutions(known, yield* readPairs(source, report, AIML_LIMITS.substitution));
    else
      report.warn(
        startOf(source.file),
        `No tag uses the substitution ${quoted(name)}. ${suggest(name, SUBSTITUTION_NAMES)}`,
      );
  } else {
    const values = ext === ".pdefaults" ? tables.defaults : tables.properties;
    for (const [key, value] of yield* readPairs(source, report)) values.set(key.toLowerCase(), value);
  }
}
