import type { z } from "zod";
import { looseKey } from "../sim/kernel/vocabulary.js";
import { type DialogNode, dialogSchema } from "../sim/talk/dialog-tree.js";
import type { Path } from "./conform.js";
import type { Checked, Reader } from "./reader.js";
import { suggest } from "./suggest.js";

/** Reads a dialog, links its choices to their nodes, and returns the first node. */
export function loadDialog(reader: Reader, file: string): DialogNode | undefined {
  const checked = reader.read(file, dialogSchema);
  return checked && reader.remember(`dialog ${file}`, [checked], () => link(reader, checked));
}

function link(reader: Reader, checked: Checked<z.output<typeof dialogSchema>>): DialogNode | undefined {
  const { start, nodes } = checked.value;
  const names = Object.keys(nodes);
  const linked = new Map(names.map((name) => [looseKey(name), { say: nodes[name]!.say, choices: [] } as DialogNode]));
  const find = (name: string, path: Path) =>
    linked.get(looseKey(name)) ??
    reader.report(checked.at(path), `there is no node "${name}". ${suggest(name, names, 'Add it to "nodes".')}`);

  for (const [name, { choices }] of Object.entries(nodes)) {
    linked.get(looseKey(name))!.choices = choices.map(({ say, next }, index) => ({
      say,
      next: next === undefined ? undefined : find(next, ["nodes", name, "choices", index, "next"]),
    }));
  }
  // An object lists keys that are numbers first, wherever they stand in the file.
  const [first] = names
    .map((name) => ({ name, ...checked.at(["nodes", name], "key") }))
    .sort((a, b) => a.line - b.line || a.column - b.column);
  return find(start ?? first!.name, ["start"]);
}
