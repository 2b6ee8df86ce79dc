import type { z } from "zod";
import { looseKey } from "../../sim/core/vocabulary.js";
import { type DialogNode, dialogSchema } from "../../sim/features/dialog/dialog-tree.js";
import type { Path } from "../conform.js";
import type { Checked, Reader } from "../reader.js";
import { type ReadScript, type ScriptLoader, textsOf } from "../scripts/loader.js";
import { suggest } from "../suggest.js";
import { checkDialog } from "./dialog-checks.js";

/** Gives the first node of each dialog, with its choices linked to their nodes. */
export function loadDialogs(reader: Reader, scripts: ScriptLoader) {
  const dialogs = new Map<string, DialogNode>();
  const clauses: ReadScript[][] = [];
  for (const [id, file] of reader.readAll("dialogs", dialogSchema)) {
    const linked = file && reader.remember(`dialog ${id}`, [file], () => link(reader, scripts, file));
    if (linked?.first) dialogs.set(id, linked.first);
    clauses.push(linked?.clauses ?? []);
  }
  return { dialogs, clauses: clauses.flat() };
}

function link(reader: Reader, scripts: ScriptLoader, file: Checked<z.output<typeof dialogSchema>>) {
  const { start, nodes } = file.value;
  const names = Object.keys(nodes);
  const clauses = [textsOf(file)];
  const problemsBefore = reader.problems.length;
  const linked = new Map(names.map((name) => [looseKey(name), { say: nodes[name]!.say } as DialogNode]));
  const find = (name: string | undefined, path: Path) =>
    name === undefined
      ? undefined
      : (linked.get(looseKey(name)) ??
        reader.report(file.at(path), `there is no node "${name}". ${suggest(name, names, 'Add it to "nodes".')}`));
  const branch = (keys: { if?: unknown; do?: unknown; next?: string }, path: Path) => ({
    test: scripts.clauseIn(file, [...path, "if"], keys.if, clauses),
    actions: scripts.clauseIn(file, [...path, "do"], keys.do, clauses),
    next: find(keys.next, [...path, "next"]),
  });

  for (const [name, node] of Object.entries(nodes)) {
    const path = ["nodes", name];
    Object.assign(linked.get(looseKey(name))!, {
      actions: branch(node, path).actions,
      variants: node.variants.map((keys, index) => ({ say: keys.say, ...branch(keys, [...path, "variants", index]) })),
      choices: node.choices.map((keys, index) => ({ say: keys.say, ...branch(keys, [...path, "choices", index]) })),
    });
  }
  // An object lists keys that are numbers first, wherever they stand in the file.
  const listed = names
    .map((name) => ({ name, node: linked.get(looseKey(name))!, at: file.at(["nodes", name], "key") }))
    .sort((a, b) => a.at.line - b.at.line || a.at.column - b.at.column);
  const first = find(start ?? listed[0]!.name, ["start"]);
  const isSound = file.isWhole && reader.problems.slice(problemsBefore).every(({ severity }) => severity === "warning");
  if (first && isSound) checkDialog(reader, first, listed);
  return { first, clauses };
}
