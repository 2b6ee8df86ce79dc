import type { Position } from "../../formats/problem.js";
import type { DialogNode } from "../../sim/features/dialog/dialog-tree.js";
import type { Reader } from "../reader.js";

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
export function checkDialog(
  reader: Reader,
  first: DialogNode,
  listed: { name: string; node: DialogNode; at: Position }[],
) {
  const nodes = listed.map(({ node }) => node);
  const reached = reachedFrom([first], successorsOf);
  const endings = nodes.filter(({ choices }) => choices.length === 0 || choices.some(({ next }) => !next));
  const canEnd = reachedFrom(endings, predecessorsAmong(nodes, successorsOf));
  const endless = endlessRedirects(nodes);
  for (const { name, node, at } of listed) {
    const warn = (message: string) => reader.report(at, `the node "${name}" ${message}`, "warning");
    if (endless.has(node))
      reader.report(at, `the variants of "${name}" lead round in a circle. Remove the "next" of one of them.`);
    else if (!reached.has(node)) warn('cannot be reached. Lead to it with a "next", or remove it.');
    else if (!canEnd.has(node)) warn('is a dead end: no choices from here end the dialog. Add one with no "next".');
    else if (node.choices.length > 0 && node.choices.every(({ test }) => test))
      warn('is a dead end when none of its conditions holds. Add a choice with no "if".');
  }
}
