import { nameIn } from "../../loading/file-kinds.js";
import type { ScriptLabel } from "../../protocol/editor-live.js";
import { spaced } from "../../sim/core/vocabulary.js";
import type { Script, Test } from "../../sim/features/scripts/script.js";
import type { Owner } from "../../sim/features/scripts/stage.js";

/** A word, and the plain parts of its value. */
function phrase(word: string, value: unknown): string {
  const parts = typeof value === "object" ? Object.values(value ?? {}) : [value];
  return [spaced(word), ...parts.filter((part) => typeof part === "string" || Number.isFinite(part))].join(" ");
}

export function labelOf(script: Script, owner: Owner, root: string): ScriptLabel {
  const { key, trigger, value, source } = script;
  return {
    owner: owner.id,
    ownerName: owner.name,
    key,
    name: source.name,
    when: phrase(trigger.name, trigger.show?.(value) ?? value),
    file: nameIn(root, source.file),
    line: source.line,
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
