import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { formatProblem } from "../../formats/problem.js";
import { createServer } from "../../host/create-server.js";
import { loadContent } from "../../loading/load-content.js";
import { suggest } from "../../loading/suggest.js";
import { contentFolder, importAdditions, type ModuleOption } from "../content.js";
import { createLog } from "../log.js";
import { watchSaveWarnings } from "../save-warnings.js";
import { settingsToServe } from "../settings.js";

export interface ServeOptions extends ModuleOption {
  port: number;
  host: string;
  logLevel: string;
}

/** Without a warning, a misspelt variable would silently leave the default in use. */
function unknownVariables({ parent }: Command): string[] {
  const known = parent!.commands.flatMap(({ options }) => options.flatMap(({ envVar }) => envVar ?? []));
  const stray = Object.keys(process.env).filter((name) => name.startsWith("POPULACE_") && !known.includes(name));
  return stray.map((name) => `${name} is not a setting, and is ignored. ${suggest(name, known)}`.trim());
}

/**
 * V8 sizes the heap by how fast it has lately filled. After a load or a rush of joins, it lets garbage pile up to three
 * times what is in use, and in quiet play it collects every few seconds. A fixed share avoids both.
 */
function steadyHeapGrowth(): void {
  const isChosen = process.execArgv.some((flag) => /^--heap.growing.percent/.test(flag));
  if (!isChosen) setFlagsFromString("--heap-growing-percent=30");
}

export async function serve(dir: string | undefined, options: ServeOptions, command: Command): Promise<void> {
  steadyHeapGrowth();
  const settings = settingsToServe(dir, options);
  const { identify, ...additions } = await importAdditions(options);
  const content = loadContent(contentFolder(dir), additions);
  const logger = createLog(options.logLevel);
  for (const warning of [...content.warnings.map(formatProblem), ...unknownVariables(command)]) logger.warn(warning);
  const server = createServer({ ...settings, content, identify, logger });
  const url = await server.listen(options.port, options.host);
  watchSaveWarnings(settings.database, content, (line) => logger.warn(line));
  const stop = () => server.close().then((isSaved) => process.exit(isSaved ? 0 : 1));
  // The last is for a process of `populace cluster`, whose parent has gone.
  for (const signal of ["SIGINT", "SIGTERM", "disconnect"]) process.on(signal, stop);
  const link = server.isFirstStart && (await server.editorLink("operator"));
  const editorLine = link ? `\nBuild at ${url}${link} (keep this link private: it works once, within a day)` : "";
  console.log(`Populace is running. Play at ${url}${editorLine}`);
}
