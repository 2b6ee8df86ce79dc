import { Graph, layout } from "@dagrejs/dagre";
import type { Json, KeyPath } from "../../../../server/protocol/editor.js";
import { asList, asObject } from "../../json.js";
import type { Area, Point } from "../map-camera.js";
import { nameKey, textOf } from "../values.js";

const CARD = { width: 250, height: 96 };
const EXIT_HEIGHT = 24;
const LABEL = { width: 150, height: 40 };

/** A choice, or a variant that goes to another node. */
export interface Link {
  path: KeyPath;
  text: string;
  next?: string;
  hasCondition: boolean;
  hasActions: boolean;
}

export interface Card {
  name: string;
  line: string;
  /** How many other lines it has, by band or by variant. */
  otherLines: number;
  isStart: boolean;
  /** The choices that lead to no other node. */
  exits: (Link & { outcome: "ends" | "repeats" | "no such node" })[];
  isEnd: boolean;
  box: Area;
}

export type Arrow = Link & { from: string; to: string; points: Point[]; box: Area };

function linksOf(name: string, node: Json | undefined): Link[] {
  return ["variants", "choices"].flatMap((key) =>
    asList(asObject(node)[key]).flatMap((link, index) => {
      const { say, next, if: condition, do: actions } = asObject(link);
      if (key === "variants" && next === undefined) return [];
      const text = key === "variants" ? "instead" : (textOf(say) ?? "…");
      const path = ["nodes", name, key, index];
      return {
        path,
        text,
        next: textOf(next),
        hasCondition: condition !== undefined,
        hasActions: actions !== undefined,
      };
    }),
  );
}

function linesOf(node: Json | undefined): string[] {
  const { say, variants } = asObject(node);
  const { cordial, ...otherBands } = asObject(say);
  const varied = asList(variants).map((variant) => asObject(variant).say);
  return [say, cordial, ...Object.values(otherBands), ...varied].flatMap((line) => textOf(line) ?? []);
}

const boxOf = ({ x = 0, y = 0, width = 0, height = 0 }: Partial<Area>) => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

export function layOut(dialog: Json) {
  const { start, nodes: written } = asObject(dialog);
  const nodes = Object.entries(asObject(written));
  const ids = new Map(nodes.map(([name], index) => [nameKey(name), `node ${index}`]));
  const idOf = (name: string | undefined) => (name === undefined ? undefined : ids.get(nameKey(name)));
  const first = idOf(textOf(start) ?? nodes[0]?.[0]);
  const graph = new Graph({ multigraph: true }).setGraph({
    nodesep: 28,
    edgesep: 16,
    ranksep: 44,
    marginx: 24,
    marginy: 24,
  });

  // Circles are broken from the node that is added first, which puts the start at the top.
  const read = nodes
    .map(([name, node]) => ({ id: idOf(name)!, name, node, links: linksOf(name, node) }))
    .sort((one, other) => Number(other.id === first) - Number(one.id === first));
  const leadsOn = (from: string, { next }: Link) => (idOf(next) ?? from) !== from;
  const exitsOf = (id: string, links: Link[]): Card["exits"] =>
    links
      .filter((link) => !leadsOn(id, link))
      .map((link) => ({
        ...link,
        outcome: link.next === undefined ? "ends" : idOf(link.next) ? "repeats" : "no such node",
      }));
  for (const { id, links } of read)
    graph.setNode(id, { ...CARD, height: CARD.height + exitsOf(id, links).length * EXIT_HEIGHT });
  const edges = read.flatMap(({ id, links }) =>
    links
      .filter((link) => leadsOn(id, link))
      .map((link) => ({ link, v: id, w: idOf(link.next)!, name: link.path.join() })),
  );
  for (const { v, w, name } of edges) graph.setEdge(v, w, { ...LABEL, labelpos: "c" }, name);
  if (read.length > 0) layout(graph);

  const cards = read.map(({ id, name, node, links }): Card => {
    const [line = "", ...others] = linesOf(node);
    const isEnd = asList(asObject(node).choices).length === 0;
    return {
      name,
      line,
      otherLines: others.length,
      isStart: id === first,
      exits: exitsOf(id, links),
      isEnd,
      box: boxOf(graph.node(id)),
    };
  });
  const names = new Map(read.map(({ id, name }) => [id, name]));
  const arrows = edges.map(({ link, v, w, name }): Arrow => {
    const edge = graph.edge(v, w, name);
    return { ...link, from: names.get(v)!, to: names.get(w)!, points: edge.points, box: boxOf(edge) };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { cards, arrows, width, height };
}

/** Rounds the corners of a line. */
export function curveThrough([first, ...rest]: Point[]): string {
  const bends = rest.slice(0, -1).map(({ x, y }, index) => {
    const next = rest[index + 1]!;
    return `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}`;
  });
  return `M${first!.x},${first!.y} ${bends.join(" ")} L${rest.at(-1)!.x},${rest.at(-1)!.y}`;
}

/** The nearest card in a direction, favouring those straight ahead. */
export function cardToward(step: Point, { box: from }: Card, cards: Card[]): Card | undefined {
  const rated = cards.map((card) => {
    const [x, y] = [card.box.x - from.x, card.box.y + card.box.height / 2 - from.y - from.height / 2];
    const ahead = x * step.x + y * step.y;
    return { card, ahead, cost: ahead + Math.abs(x * step.y + y * step.x) / (step.x ? 0.25 : 2) };
  });
  return rated.filter(({ ahead }) => ahead > 1).sort((one, other) => one.cost - other.cost)[0]?.card;
}
