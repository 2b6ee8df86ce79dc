import { existsSync } from "node:fs";
import type { Content } from "../loading/load-content.js";
import { SAVED_KINDS } from "../sim/renames.js";
import { describeError, describeLocation, isPostgres, readDatabase } from "../store/database.js";
import { lostIdWarnings } from "../store/renames.js";

/** Warnings about ids that the save holds and the content no longer has. */
export async function saveWarnings(database: string, content: Content): Promise<string[]> {
  if (!isPostgres(database) && !existsSync(database)) return [];
  const warnings = await readDatabase(database, (db) => lostIdWarnings(db, content)).catch((error) => [
    `The save ${describeLocation(database)} was not compared with the content: ${describeError(error)}`,
  ]);
  return warnings ?? [];
}

const idsOf = (content: Content) => [
  ...SAVED_KINDS.flatMap((kind) => [...content[kind].keys()].map((id) => `${kind} ${id}`)),
  ...[...content.zones].flatMap(([id, { places }]) => [...places.keys()].map((place) => `places ${id}/${place}`)),
  ...content.renames.signature.split("\n").filter(Boolean),
];

/** Warns now, and after each reload that loses an id. No warning is repeated while it holds. */
export function watchSaveWarnings(database: string, first: Content, warn: (line: string) => void): void {
  let [ids, known] = [new Set(idsOf(first)), new Set<string>()];
  let reading = Promise.resolve();
  const compare = (content: Content) => {
    reading = reading.then(async () => {
      const lines = await saveWarnings(database, content);
      for (const line of lines) if (!known.has(line)) warn(line);
      known = new Set(lines);
    });
  };
  compare(first);
  first.reloaded.on((content) => {
    const before = ids;
    ids = new Set(idsOf(content));
    const hasLostOne = [...before].some((id) => !ids.has(id));
    if (hasLostOne || (known.size > 0 && ids.size > before.size)) compare(content);
  });
}
