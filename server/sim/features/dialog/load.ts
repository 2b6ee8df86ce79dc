import type { z } from "zod";
import type { Checked, Load, Path, Position } from "../../core/load.js";
import { digest } from "../../core/random.js";
import { looseKey } from "../../core/vocabulary.js";
import { type DialogNode, dialogSchema } from "./dialog-tree.js";

/** Gives the first node of each dialog, with its choices linked to their nodes. */
export function* loadDialogs(load: Load) {
  const dialogs = new Map<string, DialogNode>();
  for (const [id, file] of load.read("dialogs", dialogSchema)) {
    const first = yield* load.rememberSteps(`dialog ${id}`, [file], () => link(load, id, file));
    if (first) dialogs.set(id, first);
    yield;
  }
  return { dialogs };
}

function* link(load: Load, dialog: string, file: Checked<z.output<typeof dialogSchema>>) {
  const { start, nodes } = file.value;
  const names = Object.keys(nodes);
  load.checkTexts(file);
  const errorsBefore = load.errorCount();
  const source = { dialog, digest: digest(JSON.stringify([dialog, file.value])) };
  const linked = new Map(
    names.map((name) => [looseKey(name), { say: nodes[name]!.say, source: { ...source, name } } as DialogNode]),
  );
  const find = (name: string | undefined, path: Path) =>
    name === undefined
      ? undefined
      : (linked.get(looseKey(name)) ??
        load.report(file.at(path), `there is no node "${name}". ${load.suggest(name, names, 'Add it to "nodes".')}`));
  const branch = (keys: { if?: unknown; do?: unknown; next?: string }, path: Path) => ({
    test: load.readClause(file, [...path, "if"], keys.if),
    actions: load.readClause(file, [...path, "do"], keys.do),
    next: find(keys.next, [...path, "next"]),
  });

  for (const [name, node] of Object.entries(nodes)) {
    yield;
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
  const isSound = file.isWhole && load.errorCount() === errorsBefore;
  if (first && isSound) checkDialog(load, first, listed);
  return first;
}

const targetsOf = (links: readonly { next?: DialogNode }[]) => links.flatMap(({ next }) => next ?? []);
const successorsOf = ({ variants, choices }: DialogNode) => targetsOf([...variants, ...choices]);

/** The nodes to which some number of links lead from `starts`, those included. */
function reachedFrom(starts: readonly DialogNode[], links: (node: DialogNode) => readonly DialogNode[]) {
  const reached = new Set(starts);
  for (const node of reached) for (const next of links(node)) reached.add(next);
  return reached;
}

function predecessorsAmong(nodes: readonly DialogNode[], links: (node: DialogNode) => readonly DialogNode[]) {
  const before = new Map(nodes.map((node) => [node, [] as DialogNode[]]));
  for (const node of nodes) for (const next of links(node)) before.get(next)!.push(node);
  return (node: DialogNode) => before.get(node)!;
}

/** The nodes from which variants could send a player on for ever. */
function endlessRedirects(nodes: readonly DialogNode[]): Set<DialogNode> {
  const redirects = ({ variants }: DialogNode) => targetsOf(variants);
  const sources = predecessorsAmong(nodes, redirects);
  const open = new Map(nodes.map((node) => [node, redirects(node).length]));
  const settled = nodes.filter((node) => open.get(node) === 0);
  for (const node of settled) {
    for (const source of sources(node))
      if (open.set(source, open.get(source)! - 1).get(source) === 0) settled.push(source);
  }
  return new Set(nodes.filter((node) => open.get(node)! > 0));
}

/** Finds nodes that cannot be reached, dead ends, and circles that never wait for the player. */
function checkDialog(load: Load, first: DialogNode, listed: { name: string; node: DialogNode; at: Position }[]) {
  const nodes = listed.map(({ node }) => node);
  const reached = reachedFrom([first], successorsOf);
  const endings = nodes.filter(({ choices }) => choices.length === 0 || choices.some(({ next }) => !next));
  const canEnd = reachedFrom(endings, predecessorsAmong(nodes, successorsOf));
  const endless = endlessRedirects(nodes);
  for (const { name, node, at } of listed) {
    const warn = (message: string) => load.report(at, `the node "${name}" ${message}`, "warning");
    if (endless.has(node))
      load.report(at, `the variants of "${name}" lead round in a circle. Remove the "next" of one of them.`);
    else if (!reached.has(node)) warn('cannot be reached. Lead to it with a "next", or remove it.');
    else if (!canEnd.has(node)) warn('is a dead end: no choices from here end the dialog. Add one with no "next".');
    else if (node.choices.length > 0 && node.choices.every(({ test }) => test))
      warn('is a dead end when none of its conditions holds. Add a choice with no "if".');
  }
}
