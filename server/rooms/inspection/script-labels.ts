import path from "node:path";
import type { ScriptLabel } from "../../protocol/editor-live.js";
import { clockTime } from "../../sim/kernel/day.js";
import { spaced } from "../../sim/kernel/vocabulary.js";
import type { Script, Test } from "../../sim/scripts/script.js";
import type { Owner } from "../../sim/scripts/stage.js";

const TITLE = /^the script (?:"(.*)" )?at (.*):(\d+)$/s;

/** As the editor names it: from the content folder, with `/`. */
export const contentPath = (root: string, file: string) => path.relative(root, file).split(path.sep).join("/");

/** A word, and the plain parts of its value. */
function phrase(word: string, value: unknown): string {
  const parts =
    typeof value === "object" ? Object.values(value ?? {}) : [word === "hour" ? clockTime(Number(value)) : value];
  return [spaced(word), ...parts.filter((part) => typeof part === "string" || Number.isFinite(part))].join(" ");
}

export function labelOf(script: Script, owner: Owner, root: string): ScriptLabel {
  const [, name, file, line] = TITLE.exec(script.title) ?? [];
  return {
    owner: owner.id,
    ownerName: owner.name,
    key: script.key,
    name,
    when: phrase(script.trigger.name, script.value),
    file: file ? contentPath(root, file) : "",
    line: Number(line ?? 0),
  };
}

/** Enough of a condition to know it by. */
export function outline({ words, all, any, not }: Test): string {
  // The values of other conditions are no longer as they were written.
  const named = words.map(({ word, value }) =>
    phrase(word.name, typeof value === "string" ? value : (value as { name?: string })?.name),
  );
  const nested = [...all.map(outline), any && `(${any.map(outline).join(" or ")})`, not && `not (${outline(not)})`];
  return [...named, ...nested].filter(Boolean).join(" and ");
}
