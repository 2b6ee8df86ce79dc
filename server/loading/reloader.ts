import { path, realpathSync, statSync, watch } from "../formats/platform.js";
import { formatProblem } from "../formats/problem.js";
import { finish, mapInSteps, type StepQueue, type Steps } from "../formats/steps.js";
import { Signal } from "../sim/core/signal.js";
import { type Content, ContentError } from "./load-content.js";
import type { Log } from "./log.js";
import { IMAGE } from "./zones/builder.js";

/** Holds the latest content that loaded. */
export class Reloader {
  /** Hands new content to the zones, with a step for each. `isRedrawn` if a picture may have changed. */
  apply?: (before: Content, isRedrawn: boolean) => Steps;
  /** Carries the paths that a reload is about to read, or nothing if it reads all. */
  readonly reading = new Signal<readonly string[] | undefined>();
  /** Whether the latest reload failed. */
  hasFailed = false;
  /** Kept until a reload succeeds, so that an image saved beside a broken file still reaches browsers. */
  private hasNewImages = false;
  /** The inode, change time and size of each changed file when it was last read. */
  private readonly versions = new Map<string, string>();

  /** The paths that have changed since a reload last succeeded. */
  private readonly waiting = new Set<string>();

  constructor(
    public content: Content,
    private readonly log: Log,
  ) {}

  /** Whether a failed reload has kept a change to this file out of the game. */
  isWaiting(file: string): boolean {
    const inside = path.resolve(file) + path.sep;
    return [...this.waiting].some((changed) => inside.startsWith(changed + path.sep));
  }

  get queue(): StepQueue {
    return this.content.queue;
  }

  /** Keeps only files that changed since the last call, because several watchers may report the same save. */
  unread(files: readonly string[]): Steps<string[]> {
    return mapInSteps(files, (file) => {
      const stats = statSync(file, { throwIfNoEntry: false });
      const [key, version] = [path.resolve(file), `${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`];
      const isNew = this.versions.get(key) !== version;
      this.versions.set(key, version);
      return isNew ? file : undefined;
    });
  }

  /** Run it in a job of `queue`. With errors it changes nothing, logs them, and gives `false`. */
  *reload(changed?: readonly string[]): Steps<boolean> {
    const before = this.content;
    this.reading.emit(changed);
    this.hasNewImages ||= changed?.some((file) => IMAGE.test(file)) ?? true;
    try {
      const after = yield* before.reloadInSteps(changed);
      const [known, isRedrawn] = [new Set(before.warnings.map(formatProblem)), this.hasNewImages];
      for (const line of after.warnings.map(formatProblem)) if (!known.has(line)) this.log.warn(line);
      this.content = after;
      this.hasNewImages = false;
      this.hasFailed = false;
      this.waiting.clear();
      const applying = this.apply?.(before, isRedrawn);
      // Zones share variables, so one that went on with former ids would undo the renaming of those.
      if (applying && after.renames.signature !== before.renames.signature) finish(applying);
      else if (applying) yield* applying;
      this.log.info("The content was reloaded.");
      return true;
    } catch (error) {
      this.hasFailed = true;
      for (const file of changed ?? []) this.waiting.add(path.resolve(file));
      if (!(error instanceof ContentError)) this.log.error(`Reloading failed: ${(error as Error).stack}`);
      else {
        for (const problem of error.problems) this.log.error(formatProblem(problem));
        this.log.error("The content has errors, so the last good version is still running.");
      }
      return false;
    }
  }
}

/** Long enough for a text editor that saves by rename or in two writes. */
const DEBOUNCE_MS = 150;
/** A folder that never goes quiet is still reloaded this often. */
const MAX_WAIT_MS = 600;

/** Calls `onChange` with the paths that changed, once the folder is quiet. Resolves to a function that stops it. */
export async function watchFolder(
  root: string,
  matters: (file: string) => boolean,
  onChange: (paths: string[]) => void,
  onError: (error: unknown) => void,
) {
  // The folder itself may be a link, which the watcher would not follow.
  const realRoot = realpathSync.native(root);
  const changed = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let firstAt = 0;
  const isIgnored = (file: string) => {
    const names = path.relative(realRoot, file).split(path.sep);
    return names.some((name) => /^\.[^.]|^node_modules$/.test(name));
  };
  const watcher = watch(realRoot, { ignoreInitial: true, followSymlinks: false, ignored: isIgnored });
  watcher.on("error", onError).on("all", (event, realFile) => {
    const file = path.join(root, path.relative(realRoot, realFile));
    // A log that is written into the folder would otherwise set off one reload after another.
    if (!event.endsWith("Dir") && !matters(file)) return;
    if (changed.size === 0) firstAt = performance.now();
    changed.add(file);
    clearTimeout(timer);
    const flush = () => {
      const paths = [...changed];
      changed.clear();
      onChange(paths);
    };
    timer = setTimeout(flush, Math.min(DEBOUNCE_MS, Math.max(60, firstAt + MAX_WAIT_MS - performance.now())));
  });
  await new Promise<void>((resolve) => watcher.once("ready", resolve));
  return () => {
    clearTimeout(timer);
    return watcher.close();
  };
}
