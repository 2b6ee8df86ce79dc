import { AIML_LIMITS, personalityBudget } from "../../formats/aiml/limits.js";
import { readAiml } from "../../formats/aiml/read-aiml.js";
import { type Problem, startOf } from "../../formats/problem.js";
import { Report } from "../../formats/report.js";
import { Source } from "../../formats/source.js";
import { decodeText } from "../../formats/text.js";
import { Brain } from "../../sim/features/chat/aiml/brain.js";
import { Knowledge } from "../../sim/features/chat/aiml/knowledge.js";
import { addCategory } from "./categories.js";
import { BrainFile, type ClauseReader } from "./file.js";
import { RedirectLoops } from "./loops.js";
import { addTable } from "./tables.js";
import { GroupedWarnings } from "./warnings.js";

export const BRAIN_FILE = /\.(aiml|set|map|substitution|properties|pdefaults)$/i;

export interface BrainOptions {
  /** Throws `FileError`. The bytes are not used after the next call. */
  bytes(file: string, maxBytes: number): Uint8Array;
  /** Reads the text of a `<do>` or an `if`. Without a clause, the one does nothing and the other is false. */
  clause?: ClauseReader;
}

const isAiml = (file: string) => /\.aiml$/i.test(file);
const isSubstitution = (file: string) => /\.substitution$/i.test(file);

/** Patterns and members are read through the substitutions, and categories are checked against the sets and maps. */
const stageOf = (file: string) => (isSubstitution(file) ? 0 : isAiml(file) ? 2 : 1);

/** Where files of one kind say the same thing, the later wins. There is a brain unless there is an error. */
export function loadBrain(files: readonly string[], options: BrainOptions): { brain?: Brain; problems: Problem[] } {
  const { result, problems } = Report.collect((report) => {
    const knowledge = new Knowledge();
    const warnings = new GroupedWarnings();
    const loops = new RedirectLoops(knowledge);
    const budget = personalityBudget(report);
    for (const name of files.toSorted((a, b) => stageOf(a) - stageOf(b))) {
      const start = () => startOf(name);
      const bytes = report.tryFiles(start, () => options.bytes(name, AIML_LIMITS.fileBytes));
      if (!bytes) continue;
      budget.spend("bytes", bytes.length, start);
      if (!isAiml(name)) budget.spend(isSubstitution(name) ? "substitutions" : "phrases", bytes.length, start);
      report.withinFile(() => {
        if (!isAiml(name)) return addTable(new Source(name, decodeText(name, bytes)), knowledge.tables, report);
        const file = new BrainFile(name, knowledge, report, warnings, options.clause?.bind(options));
        readAiml(name, bytes, report, budget, (element, topic) => {
          const category = addCategory(element, topic, file);
          if (category) loops.note(category);
        });
      });
    }
    warnings.reportTo(report);
    loops.reportTo(report);
    return new Brain(knowledge);
  });
  return { brain: result, problems };
}
