import { NO_NODE, Tree } from "./tree.js";

/** The labels of edges that are not words. Each is also a bit in the flags of a node that has such an edge. */
export const Edge = { sharp: 1, underscore: 2, caret: 4, star: 8, nextPart: 16 } as const;
export const HAS_PRIORITY_WORD = 32;
export const HAS_NAMED_EDGE = 64;
const FIRST_WORD = 128;

const WILDCARD_EDGES = new Map(
  Object.entries({ "#": Edge.sharp, _: Edge.underscore, "^": Edge.caret, "*": Edge.star }),
);

/** An edge whose words are known only when a player speaks: those of a set, or of a bot property. */
export interface NamedEdge {
  readonly token: string;
  readonly isSet: boolean;
  readonly name: string;
  readonly child: number;
}

/** The tokens of a category's pattern, that and topic. */
export type PatternPath = readonly [readonly string[], readonly string[], readonly string[]];

const isAnything = (tokens: readonly string[]) => tokens.length === 1 && tokens[0] === "*";

/** Every pattern of a brain as one tree, whose values stand for categories. */
export class Graph {
  readonly tree = new Tree();
  readonly namedEdges = new Map<number, NamedEdge[]>();
  private readonly labels = new Map<string, number>(WILDCARD_EDGES);

  get vocabulary(): number {
    return this.labels.size - WILDCARD_EDGES.size;
  }

  /** The node that holds the category of a path, which is made if it is new. */
  nodeFor([pattern, that, topic]: PatternPath): number {
    let node = this.extend(0, pattern);
    // Most categories take any that and any topic. Theirs end here, which saves four nodes each.
    if (!isAnything(that) || !isAnything(topic)) {
      for (const part of [that, topic]) {
        this.tree.flag(node, Edge.nextPart);
        node = this.extend(this.tree.grow(node, Edge.nextPart), part);
      }
    }
    return node;
  }

  afterWord(node: number, key: string): number {
    const label = this.labels.get(key);
    return label === undefined ? NO_NODE : this.tree.child(node, label);
  }

  private extend(start: number, tokens: readonly string[]): number {
    let node = start;
    for (const token of tokens) {
      const label = this.labels.get(token) ?? this.newLabel(token);
      const child = this.tree.grow(node, label);
      if (label < FIRST_WORD) this.tree.flag(node, label);
      else if (token[0] === "$") this.tree.flag(node, HAS_PRIORITY_WORD);
      else if (token[0] === "<") this.addNamedEdge(node, token, child);
      node = child;
    }
    return node;
  }

  private newLabel(token: string): number {
    const label = FIRST_WORD + this.labels.size;
    // A copy, because a slice of a file's text would keep all of that text in memory.
    this.labels.set([...token].join(""), label);
    return label;
  }

  private addNamedEdge(node: number, token: string, child: number): void {
    const edges = this.namedEdges.get(node) ?? [];
    if (edges.some((edge) => edge.child === child)) return;
    edges.push({ token, isSet: token.startsWith("<set>"), name: token.slice("<set>".length), child });
    // Properties before sets, and each by name, so that the order of files does not decide a match.
    edges.sort((a, b) => (a.token < b.token ? -1 : 1));
    this.namedEdges.set(node, edges);
    this.tree.flag(node, HAS_NAMED_EDGE);
  }
}
