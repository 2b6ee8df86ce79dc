import { formatProblem, type Problem } from "../../formats/problem.js";
import { savedElsewhere } from "../../host/data-folder.js";
import { type Content, ContentError, loadContent } from "../../loading/load-content.js";
import { importAdditions, type ModuleOption } from "../content.js";
import { saveWarnings } from "../save-warnings.js";
import { settingsFor } from "../settings.js";

export async function check(dir: string, options: ModuleOption & { database?: string }): Promise<void> {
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
  const { data, database } = settingsFor(dir, options);
  const elsewhere = !options.database && savedElsewhere(data);
  const warnings = elsewhere
    ? [`The save ${elsewhere} was not compared with the content. Name it with --database.`]
    : await saveWarnings(database, content);
  for (const warning of warnings) console.log(`warning: ${warning}`);
  const { zones, npcs, items, dialogs } = content;
  const totals = Object.entries({ zone: zones, NPC: npcs, item: items, dialog: dialogs });
  console.log(`OK: ${totals.map(([noun, { size }]) => `${size} ${noun}${size === 1 ? "" : "s"}`).join(", ")}.`);
}
