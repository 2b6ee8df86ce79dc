import path from "node:path";
import { formatProblem, hasErrors, type Problem, startOf } from "../formats/problem.js";
import { classSchema } from "../sim/body/character-class.js";
import { raceSchema } from "../sim/body/race.js";
import { abilitySchema, personalitySchema } from "../sim/combat/ability.js";
import { type Definitions, worldSchema } from "../sim/content.js";
import { itemSchema } from "../sim/items/item.js";
import { lootTableSchema } from "../sim/items/loot-table.js";
import { checkDamageTypes } from "./damage-types.js";
import type { NpcInCode } from "./define-npc.js";
import { loadDialog } from "./dialogs.js";
import type { Folder } from "./folder.js";
import { TableChecker } from "./loot-tables.js";
import { checkEquipment, checkNpc } from "./npc-checks.js";
import { loadNpcs } from "./npcs.js";
import { loadRaces } from "./races.js";
import { type Checked, Reader } from "./reader.js";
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

function valuesOf<T>(files: Map<string, Checked<T> | undefined>): Map<string, T> {
  return new Map([...files].flatMap(([id, file]) => (file ? [[id, file.value] as const] : [])));
}

/** Reads a content folder. If it has errors, throws a `ContentError` that lists every problem. */
export function loadContent(dir: string, { npcs: inCode = [] }: { npcs?: readonly NpcInCode[] } = {}): Content {
  const reader = new Reader(
    dir,
    inCode.map(({ id }) => id),
  );
  const { catalog, folder } = reader;
  if (!catalog.worldFile) {
    const advice = "Name the folder that has it, or make a new world with: populace init DIR";
    if (reader.problems.length === 0)
      reader.report(startOf(path.join(dir, "world.lpml")), `this file is missing. ${advice}`);
    throw new ContentError(reader.problems);
  }
  const worldFile = reader.read(catalog.worldFile, worldSchema);
  const raceFiles = reader.readAll("races", raceSchema);
  const tableFiles = reader.readAll("tables", lootTableSchema);
  const itemFiles = reader.readAll("items", itemSchema);
  const npcFiles = loadNpcs(reader, inCode);
  const { npcs } = npcFiles;
  const known = {
    npcs,
    races: loadRaces(reader, raceFiles),
    items: valuesOf(itemFiles),
    tables: valuesOf(tableFiles),
    classes: valuesOf(reader.readAll("classes", classSchema)),
    abilities: new Map(
      [...valuesOf(reader.readAll("abilities", abilitySchema))].map(([id, rest]) => [id, { ...rest, id }]),
    ),
    personalities: valuesOf(reader.readAll("personalities", personalitySchema)),
    dialogs: new Map(catalog.entries("dialogs").map(({ id, file }) => [id, loadDialog(reader, file)!])),
    pictures: new Map(catalog.entries("pictures").map(({ id, file }) => [id, file])),
    zones: new ZoneLoader(reader, npcFiles, worldFile?.value.rules.respawn ?? 0).zones,
  };

  const tableChecker = new TableChecker(reader, tableFiles);
  for (const file of [...tableFiles.values(), ...npcFiles.files.values()]) if (file) tableChecker.check(file);
  for (const [id, file] of npcFiles.files) if (file) checkNpc(reader, file, npcs.get(id), known);
  if (!worldFile) throw new ContentError(tidy(reader.problems));
  const world = worldFile.value;
  checkEquipment(reader, world.player, () => worldFile.at(["player", "equipment"]), known);
  const dealt = [...npcs.values(), ...known.items.values(), world.player].map(({ weaponType }) => weaponType);
  for (const { damageType } of known.abilities.values()) dealt.push(damageType);
  checkDamageTypes(reader, [...raceFiles.values(), ...npcFiles.files.values(), ...itemFiles.values()], dealt);

  const problems = tidy(reader.problems);
  if (hasErrors(problems)) throw new ContentError(problems);
  return { ...known, folder, world, warnings: problems };
}
