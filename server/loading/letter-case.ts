import { existsSync } from "node:fs";
import path from "node:path";
import type { Draft } from "./draft.js";

const folded = (name: string) => name.normalize().toLowerCase();

/** Windows and macOS find a file in any letter case, so a world that was made there may name one in the wrong case. */
export function asSpelledOnDisk(root: string, file: string, draft: Draft): string {
  if (existsSync(file) || draft.bytesOf(file)) return file;
  let found = root;
  for (const name of path.relative(root, file).split(path.sep)) {
    const alike = namesIn(found, draft).filter((other) => folded(other) === folded(name));
    if (alike.length !== 1 && !alike.includes(name)) return file;
    found = path.join(found, alike.includes(name) ? name : alike[0]!);
  }
  return found;
}

function namesIn(folder: string, draft: Draft): string[] {
  try {
    return draft.list(folder).map(({ name }) => name);
  } catch {
    // Reading the file will say why.
    return [];
  }
}
