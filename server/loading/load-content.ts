import path from "node:path";
import { formatProblem, hasErrors, type Problem, startOf } from "../formats/problem.js";
import { BUILT_IN_RACES, raceSchema } from "../sim/body/race.js";
import { type Definitions, worldSchema } from "../sim/content.js";
import { itemSchema } from "../sim/items/item.js";
import type { Kind } from "../sim/kernel/vocabulary.js";
import { loadDialog } from "./dialogs.js";
import type { Folder } from "./folder.js";
import { loadNpcs } from "./npcs.js";
import { Reader } from "./reader.js";
import { type LoadedZone, ZoneLoader } from "./zones.js";

/** A content folder, checked and linked. */
export interface Content extends Definitions {
  folder: Folder;
  zones: ReadonlyMap<string, LoadedZone>;
  /** The file of each picture, by id. */
  pictures: ReadonlyMap<string, string>;
  warnings: readonly Problem[];
}

/** Its message has one line for each problem. */
export class ContentError extends Error {
  constructor(readonly problems: readonly Problem[]) {
    super(problems.map(formatProblem).join("\n"));
  }
}

/** In order of file and line, and once each, though many files may include a faulty one. */
function tidy(problems: Problem[]): Problem[] {
  const unique = [...new Map(problems.map((problem) => [formatProblem(problem), problem])).values()];
  return unique.sort((a, b) => a.file.localeCompare(b.file, "en") || a.line - b.line || a.column - b.column);
}

/** Reads a content folder. If it has errors, throws a `ContentError` that lists every problem. */
export function loadContent(dir: string): Content {
  const reader = new Reader(dir);
  const { catalog, folder } = reader;
  if (!catalog.worldFile) {
    const advice = "Name the folder that has it, or make a new world with: populace init DIR";
    if (reader.problems.length === 0)
      reader.report(startOf(path.join(dir, "world.lpml")), `this file is missing. ${advice}`);
    throw new ContentError(reader.problems);
  }
  const loadAll = <T>(kind: Kind, load: (file: string) => T | undefined) =>
    catalog.entries(kind).flatMap(({ id, file }) => {
      const value = load(file);
      return value === undefined ? [] : [[id, value] as const];
    });

  const world = reader.read(catalog.worldFile, worldSchema)?.value;
  const ownRaces = loadAll("races", (file) => reader.read(file, raceSchema)?.value);
  const races = new Map([...Object.entries(BUILT_IN_RACES), ...ownRaces]);
  const items = new Map(loadAll("items", (file) => reader.read(file, itemSchema)?.value));
  const dialogs = new Map(loadAll("dialogs", (file) => loadDialog(reader, file)));
  const pictures = new Map(loadAll("pictures", (file) => file));
  const npcFiles = loadNpcs(reader);
  const { zones } = new ZoneLoader(reader, npcFiles, world?.rules.respawn ?? 0);

  const problems = tidy(reader.problems);
  if (!world || hasErrors(problems)) throw new ContentError(problems);
  return { folder, world, zones, npcs: npcFiles.npcs, races, items, dialogs, pictures, warnings: problems };
}
