import type { OpenFile } from "../../../server/protocol/editor.js";
import type { Changes, WorkingCopy } from "./working-copy.js";

// Unsaved changes are kept in the browser, a key for each file, so that two tabs do not write over each other's.
const PREFIX = "populace-editor-draft:";

export interface KeptDraft {
  saved: OpenFile;
  changes: Changes;
}

export const forgetDraft = (file: string) => localStorage.removeItem(PREFIX + file);

/** Returns `false` if the browser has no room for it. */
export function keepDraft({ saved, changes }: WorkingCopy): boolean {
  try {
    localStorage.setItem(PREFIX + saved.file, JSON.stringify({ saved, changes }));
    return true;
  } catch {
    return false;
  }
}

export const keptDrafts = (): KeptDraft[] =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(localStorage.getItem(key)!));
