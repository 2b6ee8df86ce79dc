import path from "node:path";
import { formatProblem, hasErrors, type Problem, startOf } from "../formats/problem.js";
import { UserError } from "../formats/user-error.js";
import { featuresWith } from "../sim/content.js";
import { factionSchema } from "../sim/core/creatures/faction.js";
import { classSchema, raceSchema } from "../sim/core/creatures/race.js";
import type { Definitions } from "../sim/core/definitions.js";
import type { Feature } from "../sim/core/feature.js";
import { Signal } from "../sim/core/signal.js";
import { abilitySchema } from "../sim/features/abilities/ability.js";
import type { Responder } from "../sim/features/chat/questions.js";
import { itemSchema } from "../sim/features/items/item.js";
import { lootTableSchema } from "../sim/features/loot/loot-table.js";
import { Grammar } from "../sim/features/scripts/grammar.js";
import type { AnyWord } from "../sim/features/scripts/word.js";
import { type Catalog, mayBeListed } from "./catalog.js";
import { loadAbilities } from "./creatures/abilities.js";
import { checkDamageTypes, damageTypesOf } from "./creatures/damage-types.js";
import { loadFactions } from "./creatures/factions.js";
import { checkFreeWords } from "./creatures/free-words.js";
import { TableChecker } from "./creatures/loot-tables.js";
import { checkEquipment, checkNpc } from "./creatures/npc-checks.js";
import { loadNpcs } from "./creatures/npcs.js";
import { loadPeople } from "./creatures/people.js";
import { loadRaces } from "./creatures/races.js";
import { checkShops } from "./creatures/shops.js";
import type { NpcInCode } from "./define-npc.js";
import type { Draft } from "./draft.js";
import type { Folder } from "./folder.js";
import { Memory } from "./memory.js";
import { type Checked, Reader } from "./reader.js";
import { loadRenames } from "./renames.js";
import { checkScriptLinks } from "./scripts/links.js";
import { bindScripts, ScriptLoader } from "./scripts/loader.js";
import { checkPlot } from "./scripts/plot.js";
import { loadDialogs } from "./talk/dialogs.js";
import { loadPersonalities } from "./talk/personalities.js";
import { loadQuests } from "./talk/quests.js";
import { type LoadedZone, ZoneLoader } from "./zones/loader.js";

/** What a game adds in code. */
export interface Additions {
  features?: readonly Feature[];
  npcs?: readonly NpcInCode[];
  words?: readonly AnyWord[];
  responders?: readonly Responder[];
}

/** What a load found, whether or not it succeeded. */
export interface Survey {
  folder: Folder;
  catalog: Catalog;
  problems: readonly Problem[];
}

/** A content folder, checked and linked. */
export interface Content extends Definitions {
  folder: Folder;
  zones: ReadonlyMap<string, LoadedZone>;
  /** The file of each picture, by id. */
  pictures: ReadonlyMap<string, string>;
  warnings: readonly Problem[];
  /** Loads the folder again, reading only the `changed` files and folders if they are given. It throws as `loadContent` does. */
  reload(changed?: readonly string[]): Content;
  /** A later load of the folder has succeeded. */
  reloaded: Signal<Content>;
  /** Whether adding, changing or removing a file could change this or any later load. */
  dependsOn(file: string): boolean;
  /** Of the latest load of the folder, which may be a later one than this that failed. */
  survey(): Survey;
  /** What a load would find if the draft were written. No later load is affected. */
  rehearse(draft: Draft): Survey & { definitions?: Partial<Content> };
}

/** Its message has one line for each problem. */
export class ContentError extends UserError {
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

function readFolder(
  reader: Reader,
  worldPath: string,
  { npcs: inCode = [], ...additions }: Additions,
  grammar: Grammar,
) {
  const { catalog, features } = reader;
  const worldFile = reader.read(worldPath, features.schemas.world);
  const raceFiles = reader.readAll("races", raceSchema);
  const classFiles = reader.readAll("classes", classSchema);
  const tableFiles = reader.readAll("tables", lootTableSchema);
  const itemFiles = reader.readAll("items", itemSchema);
  const abilityFiles = reader.readAll("abilities", abilitySchema);
  const factionFiles = reader.readAll("factions", factionSchema);
  const npcFiles = loadNpcs(reader, inCode, worldFile?.value.rules.defaultRace);
  const { npcs, typesOnly } = npcFiles;
  const scriptLoader = new ScriptLoader(reader, grammar);
  const earlier = reader.problems.length;
  const zoneLoader = new ZoneLoader(reader, typesOnly, scriptLoader);
  const zoneProblems = reader.problems.slice(earlier);
  const { dialogs, clauses: inDialogs } = loadDialogs(reader, scriptLoader);
  const responders = new Map(additions.responders?.map((responder) => [responder.name, responder]));
  const { personalities, clauses: inChats } = loadPersonalities(reader, scriptLoader, responders);
  const { abilities, clauses: inAbilities } = loadAbilities(reader, scriptLoader, abilityFiles);
  const known = {
    npcs,
    races: loadRaces(reader, raceFiles),
    items: valuesOf(itemFiles),
    tables: valuesOf(tableFiles),
    classes: valuesOf(classFiles),
    abilities,
    personalities,
    responders,
    dialogs,
    factions: loadFactions(reader, factionFiles, worldFile?.value.rules.bands),
    pictures: new Map(catalog.entries("pictures").map(({ id, file }) => [id, file])),
    zones: zoneLoader.zones,
  };
  const shelves = {
    npcs: scriptLoader.readAll("npcs", "creature", npcFiles.files),
    races: scriptLoader.readAll("races", "creature", raceFiles),
    classes: scriptLoader.readAll("classes", "creature", classFiles),
    items: scriptLoader.readAll("items", "item", itemFiles),
    zones: zoneLoader.zoneScripts,
    places: zoneLoader.placeScripts,
  };
  const { clauses: inQuests, files: questFiles, ...quests } = loadQuests(reader, scriptLoader, npcFiles, known);
  const decisionClauses = scriptLoader.readDecisions(npcFiles.files);
  const scripts = bindScripts(shelves, [
    ...inDialogs,
    ...inQuests,
    ...inChats,
    ...inAbilities,
    ...decisionClauses.values(),
  ]);
  const lowestPrices = checkShops(reader, npcFiles, known.items);

  checkScriptLinks(reader, shelves, scripts.all, { ...known, typesOnly });
  const tableChecker = new TableChecker(reader, tableFiles);
  for (const file of [...tableFiles.values(), ...npcFiles.files.values()]) if (file) tableChecker.check(file);
  for (const [id, file] of npcFiles.files) if (file) checkNpc(reader, file, npcs.get(id), known);
  if (!worldFile) return undefined;
  const world = worldFile.value;
  checkEquipment(reader, world.player, () => worldFile.at(["player", "equipment"]), known);
  const dealt = damageTypesOf({ ...known, world });
  checkDamageTypes(reader, [...raceFiles.values(), ...npcFiles.files.values(), ...itemFiles.values()], dealt);
  const files = { abilities: abilityFiles, classes: classFiles, items: itemFiles, npcs: npcFiles.files };
  checkFreeWords(reader, files, known);
  const saved = { ...files, races: raceFiles, factions: factionFiles, quests: questFiles };
  const renames = loadRenames(reader, saved, zoneLoader, scripts.all, quests.quests);
  // A door that is missing through an earlier mistake would only make routines seem wrong too.
  if (hasErrors(zoneProblems)) return undefined;
  const people = loadPeople(reader, npcFiles, known.zones, world);
  checkPlot(reader, scripts.all, npcFiles, { ...known, people });
  return { features, ...known, ...quests, people, renames, lowestPrices, world, scripts, decisionClauses };
}

/** Reads a content folder. If it has errors, throws a `ContentError` that lists every problem. */
export function loadContent(dir: string, additions: Additions = {}): Content {
  return loadWith(Reader, dir, additions);
}

/** `SomeReader` may take the files from elsewhere than the disk. */
export function loadWith(
  SomeReader: typeof Reader,
  dir: string,
  additions: Additions,
  features = featuresWith(additions.features),
): Content {
  const { npcs = [], words } = additions;
  const grammar = new Grammar(features, words);
  const memory = new Memory();
  const dependsOn = (file: string) => mayBeListed(file) || memory.asked.has(path.resolve(file));
  const idsInCode = npcs.map(({ id }) => id);
  const read = (reader: Reader) => {
    const { worldFile } = reader.catalog;
    if (!worldFile && reader.problems.length === 0) {
      const advice = "Name the folder that has it, or make a new world with: populace init DIR";
      reader.report(startOf(path.join(dir, "world.lpml")), `this file is missing. ${advice}`);
    }
    const definitions = reader.untilHopeless(() =>
      worldFile ? readFolder(reader, worldFile, additions, grammar) : undefined,
    );
    return { definitions, problems: tidy(reader.problems), catalog: reader.catalog, folder: reader.folder };
  };
  const rehearse = (draft: Draft) => {
    const scratch = memory.fork();
    scratch.forget(draft.paths);
    return read(new SomeReader(dir, features, idsInCode, scratch, draft));
  };
  const reloaded = new Signal<Content>();
  let latest: Survey;
  const load = (changed: readonly string[] = [dir]): Content => {
    memory.forget(changed);
    const { definitions, problems, catalog, folder } = read(new SomeReader(dir, features, idsInCode, memory));
    latest = { problems, catalog, folder };
    if (!definitions || hasErrors(problems)) throw new ContentError(problems);
    memory.sweep();
    const tools = { reload: load, reloaded, dependsOn, grammar, rehearse, survey: () => latest };
    const content = { ...definitions, folder, warnings: problems, ...tools };
    reloaded.emit(content);
    return content;
  };
  return load();
}
