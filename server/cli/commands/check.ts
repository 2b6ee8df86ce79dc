import { formatProblem, type Problem } from "../../formats/problem.js";
import { type Content, ContentError, loadContent } from "../../loading/load-content.js";
import { importAdditions, type ModuleOption } from "../content.js";
import { saveWarnings } from "../save-warnings.js";
import { settingsFor } from "../settings.js";

export async function check(dir: string, options: ModuleOption): Promise<void> {
  let content: Content | undefined;
  let problems: readonly Problem[];
  try {
    content = loadContent(dir, await importAdditions(options));
    problems = content.warnings;
  } catch (error) {
    if (!(error instanceof ContentError)) throw error;
    problems = error.problems;
    process.exitCode = 1;
  }
  for (const problem of problems) console.log(formatProblem(problem));
  if (!content) return;
  const { database } = settingsFor(dir, options);
  for (const warning of await saveWarnings(database, content)) console.log(`warning: ${warning}`);
  const { zones, npcs, items, dialogs } = content;
  const totals = Object.entries({ zone: zones, NPC: npcs, item: items, dialog: dialogs });
  console.log(`OK: ${totals.map(([noun, { size }]) => `${size} ${noun}${size === 1 ? "" : "s"}`).join(", ")}.`);
}
