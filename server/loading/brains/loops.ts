import type { Report } from "../../formats/report.js";
import type { Steps } from "../../formats/steps.js";
import { wordsOf } from "../../sim/core/text.js";
import { nameCategories } from "../../sim/features/chat/aiml/brain.js";
import type { Knowledge } from "../../sim/features/chat/aiml/knowledge.js";
import { Budget, LimitReached } from "../../sim/features/chat/aiml/limits.js";
import { match, Part, type Query } from "../../sim/features/chat/aiml/match.js";
import type { Category } from "../../sim/features/chat/aiml/template.js";

/** Following a redirect unpacks its category, which would undo the packing of a large personality. */
const MOST_REDIRECTS = 2000;

/** The fixed text that a category always passes to `<srai>`. */
function redirectOf({ template }: Category): string | undefined {
  for (const node of template) {
    if (typeof node === "string" || node.tag !== "srai") continue;
    if (node.body?.every((part) => typeof part === "string")) return node.body.join("");
  }
  return undefined;
}

/** Finds, among the first redirects of a personality, those that come back to themselves whatever a player says. */
export class RedirectLoops {
  private readonly texts: string[] = [];
  /** One for all the searches, because each could take as long as a reply may. */
  private readonly budget = new Budget();

  constructor(private readonly knowledge: Knowledge) {}

  note(category: Category): void {
    const text = this.texts.length < MOST_REDIRECTS ? redirectOf(category) : undefined;
    if (text !== undefined) this.texts.push(text);
  }

  *reportTo(report: Report): Steps {
    const seen = new Set<Category>();
    for (const text of this.texts) {
      yield;
      const chain: Category[] = [];
      let next = this.find(text);
      for (; next && !seen.has(next); next = this.find(redirectOf(next))) {
        seen.add(next);
        chain.push(next);
      }
      if (!next || !chain.includes(next)) continue;
      const loop = chain.slice(chain.indexOf(next)).sort((a, b) => a.line - b.line);
      const message = `<srai> goes round for ever, so there will be no reply. Break the loop through ${nameCategories(loop)}.`;
      report.warn({ ...loop[0]!, column: 1 }, message);
    }
  }

  /** Nothing, where the answer depends on the that or the topic. */
  private find(text: string | undefined): Category | undefined {
    if (text === undefined) return undefined;
    const { graph, tables, categories } = this.knowledge;
    let dependsOnContext = false;
    const query: Query = {
      budget: this.budget,
      words(part) {
        dependsOnContext ||= part !== Part.input;
        return wordsOf(part === Part.input ? tables.substitute("normal", this.budget.read(text)) : "");
      },
      set: (name) => tables.sets.get(name),
      propertyKeys: (name) => wordsOf(tables.properties.get(name) ?? "").keys,
    };
    try {
      const found = match(graph, query);
      return found && !dependsOnContext ? categories.get(found.category) : undefined;
    } catch (thrown) {
      if (thrown instanceof LimitReached) return undefined;
      throw thrown;
    }
  }
}
