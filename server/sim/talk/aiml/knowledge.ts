import type { Clause } from "../../kernel/clause.js";
import { Categories } from "./categories.js";
import { Graph, type PatternPath } from "./graph.js";
import { CHAT_LIMITS } from "./limits.js";
import { tokensOf } from "./pattern.js";
import { Tables } from "./tables.js";
import type { CategoryName } from "./template.js";

const ANYTHING = ["*"];

/** What a personality's files hold. The loader fills it, and then only a `Brain` reads it. */
export class Knowledge {
  readonly tables = new Tables();
  readonly graph = new Graph();
  readonly categories = new Categories();
  /** A hole is a clause that is never true and does nothing. */
  readonly clauses: (Clause | undefined)[] = [];
  /** How many categories can answer. */
  size = 0;

  pathOf({ pattern, that, topic }: CategoryName): PatternPath {
    return [this.tokensOf(pattern), this.tokensOf(that), this.tokensOf(topic)];
  }

  private tokensOf(text: string): readonly string[] {
    return text === "*" ? ANYTHING : tokensOf(this.tables.likeInput(text));
  }
}

export const isUsable = (path: PatternPath) =>
  path.every(({ length }) => length > 0 && length <= CHAT_LIMITS.patternWords);
