import { isUtf8 } from "node:buffer";
import type { Problem } from "../../../formats/problem.js";
import { eachInSteps, type Steps } from "../../../formats/steps.js";
import type { Survey } from "../../../loading/load-content.js";
import type { Change, Edit, OpenFile, Preview } from "../../../protocol/editor.js";
import { HttpError } from "../../errors.js";
import { textOf } from "./apply-value.js";
import { requireUsablePath } from "./definitions.js";
import { classify, isSame, readBytes, readText, requireText, safePath, versionOf } from "./disk.js";
import type { FileChange } from "./history.js";
import { coinedIn } from "./listing.js";
import { mergedText, mergeEdits } from "./merge.js";
import { describeFile } from "./open-file.js";
import { keepFormerIds } from "./renames.js";
import { EditError, type Workspace } from "./workspace.js";

/** Each draft costs a check of the world. With more drafts than this, they are tried together. */
const MAX_DRAFTS_TRIED = 12;

const stepTo = (file: string, text: string): FileChange => ({ file, after: Buffer.from(text) });

/** Errors are compared by position here, because their messages change with the files that exist. */
const placeOf = ({ file, line, column }: Problem) => `${file}:${line}:${column}`;

function summaryOf([first, ...more]: FileChange[]): string {
  if (more.length > 0) return `Saved ${more.length + 1} files`;
  return `${first!.before ? "Saved" : "Created"} ${first!.file}`;
}

/** Opening, previewing, saving and undoing. */
export class FileEditor {
  constructor(private readonly workspace: Workspace) {}

  *open(file: string): Steps<OpenFile> {
    classify(file);
    const { content, root } = this.workspace;
    const opened = yield* this.describe(file, requireText(root, file), content.survey());
    return this.workspace.isWaiting(file) ? { ...opened, isWaiting: true } : opened;
  }

  *preview(edit: Edit, drafts: readonly Edit[]): Steps<Preview> {
    const text = yield* textOf(this.workspace.content, edit);
    const survey = yield* this.workspace.rehearse([...(yield* this.stepsOf(drafts)), stepTo(edit.file, text)]);
    return { ...(yield* this.describe(edit.file, text, survey)), coined: coinedIn(survey.definitions) };
  }

  /** Writes all of the edits or none. `drafts` are not written, and serve only to explain a refusal. */
  *save(edits: readonly Edit[], drafts: readonly Edit[], by: string): Steps<OpenFile[]> {
    const { workspace } = this;
    const files = edits.map(({ file }) => file);
    if (new Set(files).size < files.length) throw new HttpError(400, "One change may name each file only once.");
    const steps: FileChange[] = [];
    for (const edit of edits) {
      try {
        const step = yield* this.plan(edit);
        if (step) steps.push(step);
      } catch (error) {
        // A refusal in plain text would not say which of several files it is about.
        if (!(error instanceof HttpError) || edits.length === 1) throw error;
        throw new EditError(422, { message: error.message, file: edit.file });
      }
    }
    if (steps.length > 0) {
      const survey = yield* workspace.rehearse(steps);
      if (workspace.errorsCausedBy(steps, survey).length > 0)
        throw yield* this.refusal(steps, yield* this.stepsOf(drafts), survey);
      yield* workspace.commit(summaryOf(steps), by, steps, survey);
    }
    return yield* eachInSteps(files, (file) => this.open(file));
  }

  /** Later edits to other lines or keys are kept. A later edit to the same ones stops the undo. */
  *undo(id: string, by: string): Steps<Change> {
    const { workspace } = this;
    const found = workspace.history.find(id);
    if (!found) throw new HttpError(404, "That change is too old to undo. Change the file back instead.");
    const steps = found.change.isUndone ? [] : yield* eachInSteps(found.steps, (step) => this.reverse(step));
    if (steps.length === 0) throw new EditError(409, { message: "That has been undone already." });
    const restored = steps
      .filter(({ after }) => after)
      .sort((a, b) => Number(Boolean(a.before)) - Number(Boolean(b.before)));
    const ordered = yield* keepFormerIds(workspace.content, [...restored, ...steps.filter(({ after }) => !after)]);
    return yield* workspace.commit(
      `Undid: ${found.change.summary}`,
      by,
      ordered,
      yield* workspace.rehearse(ordered),
      id,
    );
  }

  private describe(file: string, text: string, survey: Survey): Steps<OpenFile> {
    return describeFile(this.workspace.content, survey, file, text);
  }

  /** A draft that cannot be written at all is left out. Its own preview says why. */
  private stepsOf(drafts: readonly Edit[]): Steps<FileChange[]> {
    const { content, root } = this.workspace;
    return eachInSteps(drafts, function* (draft) {
      try {
        safePath(root, draft.file);
        return stepTo(draft.file, yield* textOf(content, draft));
      } catch (error) {
        if (error instanceof HttpError || error instanceof EditError) return undefined;
        throw error;
      }
    });
  }

  /** Returns nothing if the file already has the text, as when a save is repeated. */
  private *plan(edit: Edit): Steps<FileChange | undefined> {
    const { content, root } = this.workspace;
    const { file } = edit;
    const text = yield* textOf(content, edit);
    const present = readText(root, file);
    if (present === text) return undefined;
    if (edit.version !== (present === undefined ? undefined : versionOf(present)))
      throw yield* this.conflict(edit, text, present);
    if (present === undefined) requireUsablePath(content, file);
    return { ...stepTo(file, text), before: present === undefined ? undefined : Buffer.from(present) };
  }

  private *conflict(
    { file, version, text: began, base = began }: Edit,
    text: string,
    present?: string,
  ): Steps<EditError> {
    if (present === undefined) {
      const message = "Someone else has renamed or deleted this file. Save again to make it anew, with your changes.";
      return new EditError(409, { message, file, isGone: true });
    }
    const regions =
      versionOf(base) === version
        ? yield* mergeEdits(this.workspace.content, file, [base, text, present])
        : [{ mine: text, theirs: present }];
    const message = version
      ? `Someone else has changed ${file} since you opened it.`
      : `There is a file ${file} already.`;
    return new EditError(409, { message, file, conflict: { theirs: yield* this.open(file), regions } });
  }

  /** Reports the first file with an error of its own. If other drafts would fix every error, it names those. */
  private *refusal(steps: FileChange[], drafts: FileChange[], alone: Survey): Steps<EditError> {
    const { workspace } = this;
    const survey = drafts.length > 0 ? yield* workspace.rehearse([...drafts, ...steps]) : alone;
    const atFault = steps.find(({ file }) => workspace.hasError(file, survey));
    const needs = atFault ? [] : yield* this.neededBy(steps, drafts, alone);
    const { file, after } = atFault ?? steps[0]!;
    const { problems } = yield* this.describe(file, `${after}`, atFault || needs.length > 0 ? survey : alone);
    if (needs.length > 0) {
      const message = "It needs other unsaved files, so nothing was saved.";
      return new EditError(422, { message, file, problems, needs });
    }
    return new EditError(422, { message: "There are errors, so nothing was saved. Mend them first.", file, problems });
  }

  /** Collects each draft that fixes an error in the steps, or in a draft that was already collected. */
  private *neededBy(steps: FileChange[], drafts: FileChange[], alone: Survey): Steps<string[]> {
    const { workspace } = this;
    const errorsWith = (more: FileChange[], survey: Survey) =>
      new Set(workspace.errorsCausedBy([...more, ...steps], survey).map(placeOf));
    const needed: FileChange[] = [];
    const untried = new Set(drafts.length > MAX_DRAFTS_TRIED ? [drafts] : drafts.map((draft) => [draft]));
    let errors = errorsWith([], alone);
    let known: number;
    do {
      known = needed.length;
      for (const group of untried) {
        if (errors.size === 0) break;
        const left = errorsWith([...needed, ...group], yield* workspace.rehearse([...needed, ...group, ...steps]));
        if ([...errors].every((error) => left.has(error))) continue;
        needed.push(...group);
        untried.delete(group);
        errors = left;
      }
    } while (needed.length > known);
    return needed.map(({ file }) => file);
  }

  private *reverse({ file, before, after }: FileChange): Steps<FileChange | undefined> {
    const { content, root } = this.workspace;
    const present = readBytes(root, file);
    if (isSame(present, before)) return undefined;
    if (isSame(present, after)) return { file, before: present, after: before };
    if (after && before && present) {
      // As Latin-1, any bytes come through unchanged.
      const encoding = [after, before, present].every(isUtf8) ? "utf8" : "latin1";
      const theirs = present.toString(encoding);
      const merged = mergedText(
        yield* mergeEdits(content, file, [after.toString(encoding), before.toString(encoding), theirs]),
      );
      if (merged === theirs) return undefined;
      if (merged !== undefined) return { file, before: present, after: Buffer.from(merged, encoding) };
    }
    throw new EditError(409, {
      message: `The same part of ${file} has been changed since, so nothing was undone. Undo the later change first, or edit the file.`,
    });
  }
}
