import { parseAloneInSteps } from "../../../formats/lpml/outline.js";
import type { Problem } from "../../../formats/problem.js";
import { eachInSteps, type Steps } from "../../../formats/steps.js";
import { pathInto } from "../../../loading/conform.js";
import { nameIn } from "../../../loading/file-kinds.js";
import type { Content, Survey } from "../../../loading/load-content.js";
import type { Json, Use } from "../../../protocol/editor.js";
import { addTo } from "../../../sim/core/lists.js";
import { looseKey } from "../../../sim/core/vocabulary.js";
import { isSavedKind } from "../../../sim/renames.js";
import { HttpError } from "../../errors.js";
import { textOf } from "./apply-value.js";
import { copySteps, type Definition, definitionAt, isContent, pathWithId, removeSteps } from "./definitions.js";
import { classify, folderOf, isEditable, readBytes } from "./disk.js";
import type { FileChange } from "./history.js";
import { parseFile, relativeProblem, withoutBom } from "./open-file.js";
import { patched, patcher } from "./reference-patches.js";
import { problemKey, type Workspace } from "./workspace.js";

/** Fixing one error can reveal others. For example, a zone's errors hide those of routines. */
const MAX_ROUNDS = 8;

interface Renaming {
  steps: FileChange[];
  uses: Use[];
  /** The loader's check of the world after the steps. */
  survey: Survey;
}

function byFile(root: string, problems: readonly Problem[]): Map<string, Problem[]> {
  const files = new Map<string, Problem[]>();
  for (const problem of problems) addTo(files, nameIn(root, problem.file), problem);
  return files;
}

/**
 * Renames a definition in a draft, and patches each reference that the loader then reports as broken, until no more can
 * be patched. Only the loader knows every kind of reference, including a game's own words. `amend` may change the
 * definition's own file.
 */
export function* planRename(
  workspace: Workspace,
  definition: Definition,
  id: string,
  amend?: (own: FileChange) => Steps<FileChange>,
): Steps<Renaming> {
  const { root, content } = workspace;
  const copies = copySteps(root, definition, definition.files, id);
  if (amend) copies[0] = yield* amend(copies[0]!);
  const moves = [...copies, ...removeSteps(root, definition.files)];
  const steps = new Map(moves.map((step) => [step.file, step]));
  const oldPaths = new Map(definition.files.map((file) => [pathWithId(definition, file, id), file]));
  const known = new Set(content.survey().problems.map((problem) => problemKey(relativeProblem(root, problem))));
  const isNew = ({ file, ...problem }: Problem) =>
    !known.has(problemKey({ ...problem, file: oldPaths.get(nameIn(root, file)) ?? nameIn(root, file) }));
  const uses: Use[] = [];

  for (let round = 1; ; round++) {
    const survey = yield* workspace.rehearse(steps.values());
    const unpatched: Use[] = [];
    const count = uses.length;
    for (const [file, problems] of byFile(root, survey.problems.filter(isNew))) {
      const before = steps.has(file) ? steps.get(file)!.before : readIfAny(root, file);
      const bytes = steps.get(file)?.after ?? before;
      const whole = bytes?.toString() ?? "";
      const text = withoutBom(whole);
      const patchesAt = yield* patcher(file, text, definition, id);
      const patches = problems.flatMap((problem) => {
        // Text that is not UTF-8 would not survive being written back.
        const found = whole.includes("\uFFFD") ? [] : patchesAt(problem);
        const use = { file: oldPaths.get(file) ?? file, line: problem.line };
        uses.push(...found.map(({ path }) => ({ ...use, path: [...path] })));
        if (found.length === 0 && problem.severity === "error") unpatched.push({ ...use, path: [] });
        return found;
      });
      const after = whole.slice(0, whole.length - text.length) + patched(text, patches);
      if (patches.length > 0) steps.set(file, { file, before, after: Buffer.from(after) });
      yield;
    }
    if (uses.length > count && round < MAX_ROUNDS) continue;
    // The old files are deleted last, so that a crash loses nothing.
    const all = [...steps.values()].sort((a, b) => Number(!a.after) - Number(!b.after));
    return {
      steps: all,
      uses: [...uses, ...unpatched],
      survey: uses.length > count ? yield* workspace.rehearse(all) : survey,
    };
  }
}

/** A problem may be placed in a folder, a link or code, none of which the editor changes. */
function readIfAny(root: string, file: string): Buffer | undefined {
  try {
    return readBytes(root, file);
  } catch {
    return undefined;
  }
}

/** Every place outside a definition's own files that names it. */
export function* usesOf(workspace: Workspace, own: string): Steps<Use[]> {
  const { content, root } = workspace;
  const definition = definitionAt(content, own);
  const values = new Map<string, unknown>();
  function* valueIn(file: string) {
    const text = !values.has(file) && isEditable(file) && readIfAny(root, file)?.toString();
    if (text) values.set(file, (yield* parseFile(content, content.survey(), file, text)).value);
    return values.get(file);
  }
  const files = definition.files.filter((file) => isContent(content, file));
  const { uses } = yield* planRename(workspace, { ...definition, files }, "an-id-that-nothing-has");
  const shown = yield* eachInSteps(uses, function* (use) {
    return definition.files.includes(use.file)
      ? undefined
      : { ...use, path: pathInto(use.path, yield* valueIn(use.file)) };
  });
  const unique = [...new Map(shown.map((use) => [JSON.stringify(use), use])).values()];
  return unique.sort((a, b) => a.file.localeCompare(b.file, "en") || a.line - b.line);
}

function* keysIn(content: Content, file: string, bytes: Buffer) {
  const { value } = yield* parseFile(content, content.survey(), file, withoutBom(bytes.toString()));
  return value as Record<string, Json> | undefined;
}

/** The folder and id of a file, if saves can refer to its kind. */
function savedDefinitionAt(file: string) {
  const summary = isEditable(file) ? classify(file) : undefined;
  const folder = summary && folderOf(summary);
  return folder && isSavedKind(folder) ? { folder, id: summary.id } : undefined;
}

/** The ids in the file's `formerly`, except any that come from an included file and belong to that. */
export function* formerIdsIn(content: Content, file: string, bytes: Buffer): Steps<string[]> {
  const definition = savedDefinitionAt(file);
  const written = definition ? [(yield* keysIn(content, file, bytes))?.formerly ?? []].flat().map(String) : [];
  return written.filter((old) => content.renames.idOf(definition!.folder, old) === definition!.id);
}

/** Sets `formerly` to these ids in the file that a step writes. The file's present id is left out. */
export function* withFormerIds(content: Content, step: FileChange, ids: readonly string[]): Steps<FileChange> {
  const { file, after } = step;
  const definition = savedDefinitionAt(file);
  const present = definition && after && (yield* keysIn(content, file, after));
  const kept = [...new Set(ids)].filter((old) => looseKey(old) !== looseKey(definition?.id ?? ""));
  if (!present || (kept.length === 0 && present.formerly === undefined)) return step;
  const whole = after!.toString();
  if (whole.includes("\uFFFD"))
    throw new HttpError(
      400,
      `"${file}" is not UTF-8, so the editor cannot write its "formerly". Save it as UTF-8 first.`,
    );
  const text = withoutBom(whole);
  if ((yield* parseAloneInSteps(text))?.kind === "include")
    throw new HttpError(
      400,
      `"${file}" only includes another file, so it has no place for the "formerly" that saved games need. Give it keys of its own first.`,
    );
  const { formerly, ...rest } = present;
  const value = kept.length > 0 ? { ...present, formerly: kept.length > 1 ? kept : kept[0]! } : rest;
  return {
    ...step,
    after: Buffer.from(whole.slice(0, whole.length - text.length) + (yield* textOf(content, { file, text, value }))),
  };
}

/** When a rename is undone, saves may already hold the new id, so the restored file lists it in `formerly`. */
export function keepFormerIds(content: Content, steps: readonly FileChange[]): Steps<FileChange[]> {
  return eachInSteps(steps, function* (step) {
    const definition = step.before ? undefined : savedDefinitionAt(step.file);
    if (!definition) return step;
    const currentId = content.renames.idOf(definition.folder, definition.id);
    const gone = steps.find(({ file, after }) => {
      const other = after ? undefined : savedDefinitionAt(file);
      return other && other.folder === definition.folder && other.id === currentId && currentId !== definition.id;
    });
    if (!gone) return step;
    return yield* withFormerIds(content, step, [...(yield* formerIdsIn(content, gone.file, gone.before!)), currentId]);
  });
}
