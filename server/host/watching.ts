import { realpathSync } from "node:fs";
import path from "node:path";
import { watch } from "chokidar";

/** Editors that save by rename or in two writes are done within this. */
const QUIET_MS = 150;
/** However busy the folder is, changes are taken this often. */
const LONGEST_WAIT_MS = 600;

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
  let timer: NodeJS.Timeout | undefined;
  let firstAt = 0;
  const isIgnored = (file: string) =>
    path
      .relative(realRoot, file)
      .split(path.sep)
      .some((name) => /^\.[^.]|^node_modules$/.test(name));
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
    timer = setTimeout(flush, Math.min(QUIET_MS, Math.max(60, firstAt + LONGEST_WAIT_MS - performance.now())));
  });
  await new Promise<void>((resolve) => watcher.once("ready", resolve));
  return () => {
    clearTimeout(timer);
    return watcher.close();
  };
}
