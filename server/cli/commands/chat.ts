import { readdirSync, statSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { formatProblem, problemAt, startOf } from "../../formats/problem.js";
import { UserError } from "../../formats/user-error.js";
import { bytesFrom, loadBrain } from "../../loading/brains/load-brain.js";
import { BRAIN_FILE } from "../../loading/catalog.js";
import { Folder } from "../../loading/folder.js";
import { Random } from "../../sim/core/random.js";
import { newChatMemory } from "../../sim/features/chat/aiml/memory.js";
import type { ChatHost } from "../../sim/features/chat/aiml/scope.js";

const KINDS = ".aiml, .set, .map, .substitution, .properties or .pdefaults";

/** Hidden names are skipped, such as the "._" files of a Mac's archives. */
const filesUnder = (dir: string): string[] =>
  readdirSync(dir, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const file = path.join(dir, entry.name);
      return entry.isDirectory() ? filesUnder(file) : BRAIN_FILE.test(file) ? [file] : [];
    });

function filesAt(given: string): string[] {
  const stats = statSync(given, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`"${given}" does not exist. Name an AIML file, or a folder of them.`);
  const files = stats.isDirectory() ? filesUnder(given) : [given].filter((file) => BRAIN_FILE.test(file));
  if (files.length === 0) throw new UserError(`There is no AIML at "${given}". Its files must end in ${KINDS}.`);
  return files;
}

/** The user named these files, so there is no content folder for their links to stay inside. */
const anywhere = {
  realFile: (file: string, maxBytes?: number) =>
    new Folder(path.parse(path.resolve(file)).root).realFile(file, maxBytes),
};

export async function chat(paths: string[], { seed }: { seed?: string }): Promise<void> {
  const { brain, problems } = loadBrain(paths.flatMap(filesAt), { bytes: bytesFrom(anywhere) });
  if (!brain) throw new UserError(problems.map(formatProblem).join("\n"));
  for (const warning of problems) console.error(formatProblem(warning));

  const memory = newChatMemory();
  const host: ChatHost = {
    random: new Random(seed ?? `${Math.random()}`),
    id: "player",
    date: Date.now,
    property: () => undefined,
    read: () => undefined,
    allows: () => false,
    perform() {},
  };
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })) {
    const { text, matched, warning } = brain.reply(line, memory, host);
    if (warning) console.error(formatProblem(problemAt({ ...startOf(paths[0]!), ...matched[0] }, warning, "warning")));
    console.log(text);
  }
}
