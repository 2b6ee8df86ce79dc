import { hasDisk, path } from "../formats/platform.js";
import { formatProblem, hasErrors, type Problem, startOf } from "../formats/problem.js";
import { finish, StepQueue, type Steps } from "../formats/steps.js";
import { UserError } from "../formats/user-error.js";
import { featuresWith } from "../sim/content.js";
import { Faction, factionSchema } from "../sim/core/creatures/faction.js";
import { classSchema } from "../sim/core/creatures/race.js";
import type { Definitions } from "../sim/core/definitions.js";
import type { Feature } from "../sim/core/feature.js";
import type { Load } from "../sim/core/load.js";
import { Signal } from "../sim/core/signal.js";
import type { Responder } from "../sim/features/chat/questions.js";
import { Grammar } from "../sim/features/scripts/grammar.js";
import type { AnyWord } from "../sim/features/scripts/word.js";
import { readBrain } from "./brains/load-brain.js";
import { LoadCache } from "./cache.js";
import { type Catalog, mayBeListed } from "./catalog.js";
import type { NpcInCode } from "./define-npc.js";
import { type Draft, OFF_DISK } from "./draft.js";
import type { Folder } from "./folder.js";
import { loadNpcs, loadRaces } from "./inheritance.js";
import { draftOf, type PrebuiltContent } from "./prebuilt.js";
import { Reader } from "./reader.js";
import { loadRenames } from "./renames.js";
import { ScriptLoader } from "./scripts.js";
import { suggest } from "./suggest.js";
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
  /** The same, as part of a job of `queue`. */
  reloadInSteps(changed?: readonly string[]): Steps<Content>;
  /** Loads of one folder share a cache, so all that load it, rehearse it or write to it take their turn here. */
  queue: StepQueue;
  /** A later load of the folder has succeeded. */
  reloaded: Signal<Content>;
  /** Whether adding, changing or removing a file could change this or any later load. */
  dependsOn(file: string): boolean;
  /** The absolute path of each file that any load of the folder has asked for. */
  filesAskedFor: ReadonlySet<string>;
  /** Of the latest load of the folder, which may be a later one than this that failed. */
  survey(): Survey;
  /** What a load would find if the draft were written. No later load is affected. Run it in a job of `queue`. */
  rehearse(draft: Draft): Steps<Rehearsal>;
}

export type Rehearsal = Survey & { definitions?: Partial<Content> };

/** Its message has one line for each problem. */
export class ContentError extends UserError {
  constructor(readonly problems: readonly Problem[]) {
    super(problems.map(formatProblem).join("\n"));
  }
}

/** In order of file and line, and once each, though many files may include a faulty one. */
function inOrder(problems: Problem[]): Problem[] {
  const unique = [...new Map(problems.map((problem) => [formatProblem(problem), problem])).values()];
  return unique.sort((a, b) => a.file.localeCompare(b.file, "en") || a.line - b.line || a.column - b.column);
}

const mapValues = <From, To>(map: ReadonlyMap<string, From>, change: (value: From, id: string) => To) =>
  new Map([...map].map(([id, value]) => [id, change(value, id)]));

/** A feature's `load` or `check` is one step, unless it gives steps of its own. */
function* inSteps<T>(result: T | Steps<T>): Steps<T> {
  yield;
  return Symbol.iterator in Object(result) ? yield* result as Steps<T> : (result as T);
}

/** Reads what the core defines, and then has each feature load and check its own part. */
function* readFolder(reader: Reader, worldPath: string, additions: Additions, grammar: Grammar) {
  const { catalog, features } = reader;
  const { schemas } = features;
  const worldFile = yield* reader.read(worldPath, schemas.world);
  const world = worldFile?.value ?? schemas.world.parse({ startZone: "" });
  const { npcs, npcFiles, typesOnly } = yield* loadNpcs(reader, additions.npcs ?? [], world.rules.defaultRace);
  const earlier = reader.problems.length;
  // A person's day is planned on foot.
  const fliers = [...npcs].filter(([, { moves, routine, unique }]) => moves !== "walk" && !routine && !unique);
  const zoneLoader = new ZoneLoader(reader, new Map(fliers.map(([id, { moves }]) => [id, moves])));
  yield* zoneLoader.loadAll(typesOnly);
  const areZonesSound = worldFile !== undefined && !hasErrors(reader.problems.slice(earlier));
  yield* reader.readAhead();
  const personalities = yield* reader.readAll("personalities", schemas.personality);
  const { bands } = world.rules;
  const content = {
    features,
    world,
    npcs,
    zones: zoneLoader.zones,
    races: yield* loadRaces(reader),
    classes: mapValues(yield* reader.readAll("classes", classSchema), ({ value }) => value),
    factions: mapValues(yield* reader.readAll("factions", factionSchema), (file, id) =>
      reader.remember(`faction ${id}`, [file, JSON.stringify(bands)], () => new Faction(id, file.value, bands)),
    ),
    // One that is only AIML has the default keys.
    personalities: new Map(
      catalog
        .entries("personalities")
        .map(({ id }) => [id, personalities.get(id)?.value ?? schemas.personality.parse({})]),
    ),
    responders: new Map(additions.responders?.map((responder) => [responder.name, responder])),
    pictures: new Map(catalog.entries("pictures").map(({ id, file }) => [id, file])),
  } as unknown as Definitions & Pick<Content, "zones" | "pictures">;

  const scripts = new ScriptLoader(reader, grammar);
  const load: Load = {
    ...{ content, worldFile, npcFiles, typesOnly, zones: zoneLoader.zones, areZonesSound, catalog, suggest },
    report: reader.report.bind(reader),
    errorCount: () => reader.errorCount,
    read: (kind, schema) => finish(reader.readAll(kind, schema)),
    readClause: scripts.clauseIn.bind(scripts),
    readBrain: (id) => readBrain(reader, scripts, id),
    checkTexts: scripts.checkTexts.bind(scripts),
    findPlace: zoneLoader.findPlace.bind(zoneLoader),
    remember: reader.remember.bind(reader),
    rememberSteps: reader.rememberSteps.bind(reader),
  };
  for (const feature of features.list) Object.assign(content, yield* inSteps(feature.load?.(load)));
  content.scripts = yield* scripts.index(npcFiles, zoneLoader.files);
  for (const feature of features.list) yield* inSteps<void>(feature.check?.(load));
  if (!features.list.some(({ name }) => name === "chat"))
    for (const { file } of catalog.chatFiles)
      reader.report(startOf(file), 'this file needs the feature "chat", which is left out. Remove the file.');
  content.renames = loadRenames(reader, zoneLoader, load);
  return areZonesSound ? content : undefined;
}

/** Reads a content folder, or a prebuilt one. If it has errors, throws a `ContentError` that lists every problem. */
export function loadContent(source: string | PrebuiltContent, additions: Additions = {}): Content {
  return typeof source === "string" ? loadWith(Reader, source, additions) : loadForOwnArt(source, additions);
}

/** The same for a game that draws for itself, which may name any picture. */
export function loadForOwnArt(source: string | PrebuiltContent, additions: Additions = {}): Content {
  if (typeof source === "string") return loadWith(readerForOwnArt(), source, additions);
  return loadWith(readerForOwnArt(draftOf(source)), OFF_DISK, additions);
}

/** It takes the files from `draft`, if that is given. */
export const readerForOwnArt = (draft?: Draft): typeof Reader =>
  class extends Reader {
    constructor(...[root, features, npcsInCode, cache, rehearsed]: ConstructorParameters<typeof Reader>) {
      super(root, features, npcsInCode, cache, draft ?? rehearsed);
      this.catalog.hasOwnArt = true;
    }
  };

/** `SomeReader` may take the files from elsewhere than the disk. */
export function loadWith(
  SomeReader: typeof Reader,
  dir: string,
  additions: Additions,
  features = featuresWith(additions.features),
): Content {
  if (!hasDisk && dir !== OFF_DISK)
    throw new UserError(`A browser cannot read the folder "${dir}". Import what \`populace build\` writes of it.`);
  const { npcs = [], words } = additions;
  const grammar = new Grammar(features, words);
  const cache = new LoadCache();
  const dependsOn = (file: string) => mayBeListed(file) || cache.asked.has(path.resolve(file));
  const idsInCode = npcs.map(({ id }) => id);
  function* read(reader: Reader): Steps<Survey & { definitions?: Definitions & Pick<Content, "zones" | "pictures"> }> {
    yield* reader.catalog.scan();
    const { worldFile } = reader.catalog;
    if (!worldFile && reader.problems.length === 0) {
      const advice = reader.catalog.hasOwnArt
        ? 'Name the folder that has it, or write it, as in: { start zone: "town" }'
        : "Name the folder that has it, or make a new world with: populace init DIR";
      reader.report(startOf(path.join(dir, "world.lpml")), `this file is missing. ${advice}`);
    }
    const definitions = worldFile ? yield* reader.run(readFolder(reader, worldFile, additions, grammar)) : undefined;
    return { definitions, problems: inOrder(reader.problems), catalog: reader.catalog, folder: reader.folder };
  }
  function* rehearse(draft: Draft) {
    const scratch = cache.fork();
    yield* scratch.forget(draft.paths);
    return yield* read(new SomeReader(dir, features, idsInCode, scratch, draft));
  }
  const reloaded = new Signal<Content>();
  let latest: Survey;
  const queue = new StepQueue();
  const reload = (changed?: readonly string[]) => queue.finish(reloadInSteps(changed));
  function* reloadInSteps(changed: readonly string[] = [dir]): Steps<Content> {
    yield* cache.forget(changed);
    const { definitions, problems, catalog, folder } = yield* read(new SomeReader(dir, features, idsInCode, cache));
    latest = { problems, catalog, folder };
    if (!definitions || hasErrors(problems)) throw new ContentError(problems);
    cache.sweep();
    const tools = { reload, reloadInSteps, queue, reloaded, dependsOn, grammar, rehearse, survey: () => latest };
    const content = { ...definitions, folder, warnings: problems, filesAskedFor: cache.asked, ...tools };
    reloaded.emit(content);
    return content;
  }
  return reload();
}
