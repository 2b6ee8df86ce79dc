import { quote, type Words } from "../../../core/text.js";
import { Edge, type Graph, HAS_NAMED_EDGE, HAS_PRIORITY_WORD } from "./graph.js";
import type { Budget } from "./limits.js";
import type { PhraseSet } from "./tables.js";
import { NO_NODE } from "./tree.js";

/** A sentence is matched in three parts, in this order. */
export const Part = { input: 0, that: 1, topic: 2 } as const;

export interface Query {
  readonly budget: Budget;
  /** Most matches never ask for the that or the topic. */
  words(part: number): Words;
  set(name: string): PhraseSet | undefined;
  propertyKeys(name: string): readonly string[];
}

export interface Match {
  readonly category: number;
  /** For each part, what its wildcards and sets took. A part that the category leaves open has no entry. */
  readonly stars: readonly (readonly string[] | undefined)[];
}

export function match(graph: Graph, query: Query): Match | undefined {
  const search = new Search(graph, query);
  return search.from(0, Part.input, 0) ? search : undefined;
}

/** More than the words of any text, so that a node and a word's index make one number. */
const STRIDE = 8192;

/** Depth first, in the standard order. No node is tried twice at one word, so the cost is at most nodes × words. */
class Search implements Match {
  category = 0;
  readonly stars: string[][] = [];
  private readonly parts: Words[];
  private readonly tried = new Set<number>();

  constructor(
    private readonly graph: Graph,
    private readonly query: Query,
  ) {
    this.parts = [query.words(Part.input)];
  }

  from(node: number, part: number, at: number): boolean {
    this.query.budget.spend(1);
    const flags = this.graph.tree.flagsOf(node);
    const key = this.parts[part]!.keys[at];
    return (
      ((flags & HAS_PRIORITY_WORD) !== 0 && key !== undefined && this.word(node, `$${key}`, part, at)) ||
      this.wildcard(node, flags & Edge.sharp, part, at, 0) ||
      this.wildcard(node, flags & Edge.underscore, part, at, 1) ||
      (key === undefined ? this.endOfPart(node, flags, part) : this.word(node, key, part, at)) ||
      ((flags & HAS_NAMED_EDGE) !== 0 && this.named(node, part, at)) ||
      this.wildcard(node, flags & Edge.caret, part, at, 0) ||
      this.wildcard(node, flags & Edge.star, part, at, 1)
    );
  }

  private word(node: number, key: string, part: number, at: number): boolean {
    const child = this.graph.afterWord(node, key);
    return child !== NO_NODE && this.from(child, part, at + 1);
  }

  private endOfPart(node: number, flags: number, part: number): boolean {
    const { tree } = this.graph;
    if (flags & Edge.nextPart) {
      this.parts[part + 1] ??= this.query.words(part + 1);
      if (this.from(tree.child(node, Edge.nextPart), part + 1, 0)) return true;
    }
    const category = tree.valueAt(node);
    if (category !== undefined) this.category = category;
    return category !== undefined;
  }

  /** Takes as few words as it can. */
  private wildcard(node: number, edge: number, part: number, at: number, fewest: number): boolean {
    if (edge === 0) return false;
    const child = this.graph.tree.child(node, edge);
    const { length } = this.parts[part]!.keys;
    // An earlier try that came to this word went on to all the later ones.
    for (let end = at + fewest; end <= length && this.isFirstTry(child, end); end++) {
      if (this.from(child, part, end)) return this.capture(part, at, end);
    }
    return false;
  }

  private named(node: number, part: number, at: number): boolean {
    const { keys } = this.parts[part]!;
    for (const { isSet, name, child } of this.graph.namedEdges.get(node)!) {
      this.query.budget.spend(1);
      if (isSet ? this.member(child, name, part, at) : this.property(child, name, keys, part, at)) return true;
    }
    return false;
  }

  /** Takes the longest member that it can. */
  private member(child: number, name: string, part: number, at: number): boolean {
    const set = this.query.set(name);
    if (!set) return false;
    const { keys } = this.parts[part]!;
    for (let end = Math.min(keys.length, at + set.longest); end > at; end--) {
      this.query.budget.spend(end - at);
      const isMember = set.has(keys.slice(at, end).join(" "));
      if (isMember && this.isFirstTry(child, end) && this.from(child, part, end)) return this.capture(part, at, end);
    }
    return false;
  }

  private property(child: number, name: string, keys: readonly string[], part: number, at: number): boolean {
    const wanted = this.query.propertyKeys(name);
    const isHere = wanted.length > 0 && wanted.every((key, index) => keys[at + index] === key);
    return isHere && this.from(child, part, at + wanted.length);
  }

  private isFirstTry(node: number, at: number): boolean {
    const { size } = this.tried;
    return this.tried.add(node * STRIDE + at).size > size;
  }

  /** Called on the way back from a match, so the last star comes first. */
  private capture(part: number, from: number, to: number): true {
    this.stars[part] ??= [];
    this.stars[part].unshift(quote(this.parts[part]!, from, to));
    return true;
  }
}
