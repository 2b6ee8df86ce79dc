import { mkdirSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import path from "node:path";
import { logger } from "@colyseus/core";
import writeFileAtomic from "write-file-atomic";
import type { Problem } from "../../../formats/problem.js";
import { mapInSteps, type Steps } from "../../../formats/steps.js";
import { Draft } from "../../../loading/draft.js";
import { nameIn } from "../../../loading/file-kinds.js";
import type { Content, Rehearsal, Survey } from "../../../loading/load-content.js";
import type { Catalog, Change, EditRefused } from "../../../protocol/editor.js";
import { HttpError } from "../../errors.js";
import type { EditorContext } from "../context.js";
import { isSame, MAX_CHANGE_BYTES, readBytes, safePath, tooLarge } from "./disk.js";
import { type FileChange, History } from "./history.js";
import { relativeProblem } from "./open-file.js";

const MAX_ERRORS_SHOWN = 3;

/** Like `HttpError`, but its reply is JSON. */
export class EditError extends Error {
  constructor(
    readonly status: 409 | 422,
    readonly reply: EditRefused,
  ) {
    super(reply.message);
  }
}

export const errorsOf = ({ problems }: Survey) => problems.filter(({ severity }) => severity === "error");

/** Leaves out the line, which changes as a file is edited. */
export const problemKey = ({ file, message }: Problem) => `${file} ${message}`;

/** Makes all the editor's changes to the content folder. Each is a job of the reloader's queue, so none overlaps another, or a reload. */
export class Workspace {
  readonly history: History;

  constructor(private readonly context: EditorContext) {
    this.history = new History(context.settings.data);
  }

  get content(): Content {
    return this.context.reloader.content;
  }

  get root(): string {
    return this.content.folder.root;
  }

  *rehearse(steps: Iterable<FileChange>): Steps<Rehearsal> {
    const draft = new Draft();
    yield* mapInSteps(steps, ({ file, after }) => draft.set(safePath(this.root, file), after));
    return yield* this.content.rehearse(draft);
  }

  hasError(file: string, survey: Survey): boolean {
    return errorsOf(survey).some((error) => nameIn(this.root, error.file) === file);
  }

  /** Whether the game runs an earlier version of a file than the folder has. */
  isWaiting(file: string): boolean {
    return this.context.reloader.isWaiting(path.join(this.root, file));
  }

  /** The errors that stop the game from reloading, if there are any. */
  get heldBack(): Catalog["heldBack"] {
    if (!this.context.reloader.hasFailed) return undefined;
    const errors = errorsOf(this.content.survey()).slice(0, MAX_ERRORS_SHOWN);
    return errors.map((error) => relativeProblem(this.root, error));
  }

  refusal(message: string, problems: readonly Problem[]): EditError {
    return new EditError(422, { message, problems: problems.map((problem) => relativeProblem(this.root, problem)) });
  }

  /** Checks the steps, writes all of them or none, and hands them to the running game. */
  *commit(summary: string, by: string, steps: readonly FileChange[], survey?: Survey, undoes?: string): Steps<Change> {
    const size = steps.reduce((sum, { before, after }) => sum + (after ?? before ?? "").length, 0);
    if (size > MAX_CHANGE_BYTES) throw tooLarge("That change", MAX_CHANGE_BYTES);
    const errors = this.errorsCausedBy(steps, survey ?? (yield* this.rehearse(steps)));
    if (errors.length > 0) throw this.refusal("That would leave errors, so nothing was changed.", errors);
    // Checking a large world takes long enough for another program to have saved.
    const requireUnchanged = ({ file, before }: FileChange) => {
      if (!isSame(readBytes(this.root, file), before))
        throw new EditError(409, { message: `Someone else has just changed ${file}. Try again.` });
    };
    yield* mapInSteps(steps, requireUnchanged);

    // The history is written first, so that a change can be undone after a crash halfway through.
    const change = this.writing(() => this.history.add(summary, by, steps, undoes));
    const touched = new Set<string>();
    const done: FileChange[] = [];
    try {
      for (const step of steps) {
        yield;
        requireUnchanged(step);
        this.writing(() => this.put(step.file, step.after, touched));
        done.push(step);
      }
    } catch (error) {
      yield* mapInSteps(done.reverse(), ({ file, before }) => this.put(file, before, touched));
      this.history.remove(change.change);
      throw error;
    }
    logger.info(`${by} used the editor: ${summary}`);
    // The watcher will report the same paths, and find that they have been read.
    yield* this.context.backend.reloadSaved([...touched]);
    return change;
  }

  /** Ignores other files' errors if they are old or the steps fix a file, so files can be fixed one at a time. */
  errorsCausedBy(steps: readonly FileChange[], survey: Survey): Problem[] {
    const earlier = errorsOf(this.content.survey());
    const files = new Set(steps.map(({ file }) => file));
    const isOwn = ({ file }: Problem) => files.has(nameIn(this.root, file));
    const known = new Set(earlier.map(problemKey));
    const isFixing = steps.every(({ after }) => after) && earlier.some(isOwn);
    return errorsOf(survey).filter((error) => isOwn(error) || (!isFixing && !known.has(problemKey(error))));
  }

  private put(file: string, bytes: Buffer | undefined, touched: Set<string>): void {
    const real = safePath(this.root, file);
    const names = file.split("/").slice(0, -1);
    const folders = names.map((_name, index) => path.join(this.root, ...names.slice(0, index + 1)));
    touched.add(real);
    if (bytes) {
      for (const folder of folders) if (mkdirSync(folder, { recursive: true })) touched.add(folder);
      writeFileAtomic.sync(real, bytes);
      return;
    }
    rmSync(real, { force: true });
    // The loader would warn about an empty zone folder.
    for (const folder of folders.slice(1).reverse()) {
      if (readdirSync(folder).length > 0) break;
      rmdirSync(folder);
      touched.add(folder);
    }
  }

  private writing<T>(write: () => T): T {
    try {
      return write();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (!code) throw error;
      throw new HttpError(507, `The server cannot write there (${code}), so nothing was changed. Tell the operator.`);
    }
  }
}
