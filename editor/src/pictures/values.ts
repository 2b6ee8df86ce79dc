import type { FileProblem, Json, KeyPath } from "../../../server/protocol/editor.js";
import type { Draft } from "../draft.js";
import { asObject, withValue } from "../json.js";

// A draft may say anything, so a picture takes what it understands and leaves the rest to the checker.

export const textOf = (value: Json | undefined) =>
  typeof value === "string" || typeof value === "number" ? `${value}` : undefined;

export const nameKey = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");

/** The same for every way to write a reference, such as `Gate Guard` and `/npcs/gate_guard.lpml`. */
export const referenceKey = (written: string) => nameKey(written.replace(/^.*[\\/]/, "").replace(/\.[a-z]\w*$/i, ""));

/** A top-level key as the file has it, or else as its type does. */
export const effective = (draft: Draft, key: string) => asObject(draft.value)[key] ?? draft.inherited[key]?.value;

/** A key replaces the whole of the same key of the type, so the file takes a copy before it changes a part. */
export function setOverType(draft: Draft, path: [string, ...KeyPath], value: Json | undefined): void {
  const [key, ...rest] = path;
  const inherited = asObject(draft.value)[key] === undefined && draft.inherited[key];
  if (inherited) draft.set([key], withValue(inherited.value, rest, value));
  else draft.set(path, value);
}

export const problemsUnder = ({ problems }: Draft, path: KeyPath): FileProblem[] =>
  problems.filter((problem) => path.every((step, index) => `${problem.path?.[index]}` === `${step}`));

export function groupedBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
  return groups;
}
