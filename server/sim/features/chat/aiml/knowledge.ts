import type { InlineScript } from "../../../core/inline-script.js";
import { Categories } from "./categories.js";
import { Graph, type PatternPath } from "./graph.js";
import { CHAT_LIMITS } from "./limits.js";
import { tokensOf } from "./pattern.js";
import { Tables } from "./tables.js";
import type { Category, CategoryName } from "./template.js";

const ANYTHING = ["*"];

const hasPunctuation = ({ pattern, that, topic }: CategoryName) =>
  /[^\p{L}\p{N}\p{M} *_#^$]/u.test(`${pattern} ${that} ${topic}`.replace(/<[^>]*>/g, ""));

/** What a personality's files hold. The loader fills it, and then only a `Brain` reads it. */
export class Knowledge {
  readonly tables = new Tables();
  readonly graph = new Graph();
  readonly categories = new Categories();
  /** A hole is a clause that is never true and does nothing. */
  readonly clauses: (InlineScript | undefined)[] = [];
  /** How many categories can answer. */
  size = 0;

  /** Where another category matches the same, only one of the two is kept, and they are returned. */
  add(category: Category, path: PatternPath): { kept: Category; lost: Category } | undefined {
    const { graph, categories } = this;
    const node = graph.nodeFor(path);
    const address = graph.tree.valueAt(node);
    const earlier = address === undefined ? undefined : categories.get(address);
    // "I LIKE C++" is matched as "I LIKE C", but does not mean to replace it.
    if (earlier && hasPunctuation(category) && !hasPunctuation(earlier)) return { kept: earlier, lost: category };
    graph.tree.setValue(node, categories.add(category));
    if (!earlier) this.size++;
    return earlier && { kept: category, lost: earlier };
  }

  pathOf({ pattern, that, topic }: CategoryName): PatternPath {
    return [this.tokensOf(pattern), this.tokensOf(that), this.tokensOf(topic)];
  }

  private tokensOf(text: string): readonly string[] {
    return text === "*" ? ANYTHING : tokensOf(this.tables.likeInput(text));
  }
}

export const isUsable = (path: PatternPath) =>
  path.every(({ length }) => length > 0 && length <= CHAT_LIMITS.patternWords);
