import { Graph } from "./graph.js";
import { isUsable, type Knowledge } from "./knowledge.js";
import { type Budget, CHAT_LIMITS } from "./limits.js";
import type { Scope, TagRunner } from "./scope.js";
import type { Category, Item, Tag, Template } from "./template.js";

/** A copy of part of a template, with the text of each `<eval>` in its place. */
function settle(part: unknown, scope: Scope): unknown {
  if (typeof part !== "object" || part === null) return part;
  scope.turn.budget.spend(1);
  if (Array.isArray(part)) return part.map((child) => settle(child, scope));
  if ((part as Tag).tag === "eval") return scope.text((part as Tag).body);
  return Object.fromEntries(Object.entries(part).map(([key, child]) => [key, settle(child, scope)]));
}

function lessonOf(item: Item, scope: Scope): Category {
  return {
    pattern: scope.text(item.pattern),
    that: scope.text(item.that) || "*",
    topic: scope.text(item.topic) || "*",
    file: scope.category.file,
    line: scope.category.line,
    template: settle(item.body ?? [], scope) as Template,
  };
}

export const learn: TagRunner = (tag, scope) => {
  const { draft, knowledge, budget } = scope.turn;
  for (const item of tag.items ?? []) {
    const lesson = lessonOf(item, scope);
    const { length } = JSON.stringify(lesson);
    budget.spend(CHAT_LIMITS.lessons + (length >> 3));
    if (length <= CHAT_LIMITS.lesson && isUsable(knowledge.pathOf(lesson))) draft.learn(lesson);
  }
  return "";
};

/** Learning makes a new list, so a list's graph is never out of date. */
const graphs = new WeakMap<readonly Category[], Graph>();

export function graphOf(lessons: readonly Category[], knowledge: Knowledge, budget: Budget, isNew: boolean): Graph {
  let graph = graphs.get(lessons);
  if (!graph) {
    graph = new Graph();
    for (const [index, lesson] of lessons.entries()) {
      const path = knowledge.pathOf(lesson);
      // A reply must not depend on whether an earlier one left the graph here.
      if (isNew) budget.spend(4 * path.flat().length);
      graph.tree.setValue(graph.nodeFor(path), index);
    }
    graphs.set(lessons, graph);
  }
  return graph;
}
