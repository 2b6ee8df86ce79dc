import path from "node:path";
import type { ScriptLabel } from "../../protocol/editor-live.js";
import { clockTime } from "../../sim/kernel/day.js";
import { spaced } from "../../sim/kernel/vocabulary.js";
import type { Script, Test } from "../../sim/scripts/script.js";
import type { Owner } from "../../sim/scripts/stage.js";

const TITLE = /^the script (?:"(.*)" )?at (.*):(\d+)$/s;

/** As the editor names it: from the content folder, with `/`. */
export const contentPath = (root: string, file: string) => path.relative(root, file).split(path.sep).join("/");

function valueText({ trigger, value }: Script): string {
  if (trigger.name === "hour") return clockTime(value);
  const parts = typeof value === "object" ? Object.values(value ?? {}) : [value];
  return parts.filter((part) => typeof part === "string" || typeof part === "number").join(", ");
}

export function labelOf(script: Script, owner: Owner, root: string): ScriptLabel {
  const [, name, file, line] = TITLE.exec(script.title) ?? [];
  return {
    owner: owner.id,
    ownerName: owner.name,
    key: script.key,
    name,
    when: `${spaced(script.trigger.name)} ${valueText(script)}`.trim(),
    file: file ? contentPath(root, file) : "",
    line: Number(line ?? 0),
  };
}

/** The words that a condition is made of. */
export function wordsIn({ words, all, any = [], not }: Test): string[] {
  const inner = [...all, ...any, ...(not ? [not] : [])].flatMap(wordsIn);
  return [...new Set([...words.map(({ word }) => spaced(word.name)), ...inner])];
}
