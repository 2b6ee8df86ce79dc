import { startOf } from "../formats/problem.js";
import type { Steps } from "../formats/steps.js";
import type { Handle, Traits } from "../sim/core/creatures/creature.js";
import { BUILT_IN_RACES, buildRace, type Race, raceSchema } from "../sim/core/creatures/race.js";
import type { Checked, NpcFile } from "../sim/core/load.js";
import type { Kind } from "../sim/core/vocabulary.js";
import type { NpcInCode } from "./define-npc.js";
import type { Reader } from "./reader.js";
import { suggest } from "./suggest.js";

/**
 * Builds each file on top of its `type`, through any number of files, and each of them once.
 * A file in a circle, or with a type that did not load, is left out.
 */
function* inherit<File extends { type?: string }, Built>(
  reader: Reader,
  kind: Kind,
  files: ReadonlyMap<string, Checked<File>>,
  builtIn: ReadonlyMap<string, Built>,
  build: (file: Checked<File>, parent: Built | undefined) => Built,
): Steps<Map<string, Built>> {
  const built = new Map([...builtIn].filter(([id]) => reader.catalog.find(kind, id)?.id !== id));
  const failed = new Set<string>();
  for (const first of files.keys()) {
    yield;
    const lineage = new Set<string>();
    let id: string | undefined = first;
    for (; id !== undefined && !built.has(id) && !failed.has(id) && !lineage.has(id); id = files.get(id)?.value.type) {
      lineage.add(id);
    }
    // A file that replaces a built-in one can name that as its type.
    const isOverride = id === [...lineage].at(-1) && builtIn.has(id ?? "");
    if (id !== undefined && lineage.has(id) && !isOverride) {
      const circle = [...lineage].slice([...lineage].indexOf(id));
      const shown = [...circle.slice(0, 8), id].join(" → ");
      reader.report(files.get(id)!.at(["type"]), `the types form a circle: ${shown}. Remove one "type".`);
    }
    let parent = id === undefined ? undefined : (isOverride ? builtIn : built).get(id);
    let isBroken = id !== undefined && parent === undefined;
    for (const child of [...lineage].reverse()) {
      const file = files.get(child);
      isBroken ||= !file;
      if (isBroken) failed.add(child);
      else {
        const base = parent;
        parent = reader.remember(`built ${kind} ${child}`, [file, base], () => build(file!, base));
        built.set(child, parent);
      }
    }
  }
  return built;
}

export function* loadRaces(reader: Reader): Steps<Map<string, Race>> {
  const files = yield* reader.readAll("races", raceSchema);
  return yield* inherit(reader, "races", files, BUILT_IN_RACES, ({ value, at, isWhole }, parent) => {
    const race = buildRace(value, parent);
    const parts = race.bodyParts.map(({ name }) => name);
    for (const [slot, covered] of isWhole ? race.slots : []) {
      for (const part of covered.filter((part) => !parts.includes(part))) {
        reader.report(
          at(["slots", slot]),
          `this race has no "${part}". ${suggest(part, parts, 'Add it to "body parts".')}`,
        );
      }
    }
    return race;
  });
}

interface Layered {
  traits: NpcFile["value"];
  isWhole: boolean;
  /** Whether it or one of its types names a race. */
  hasRace: boolean;
}

/** The keys of these are added to those of the type. */
export const MERGED = ["data", "work", "reactions", "topics"] as const;

/** A spread would give each NPC a hidden class of its own, which makes every read of a trait slow. */
const overlaid = (traits: NpcFile["value"], changes: Partial<NpcFile["value"]>) =>
  Object.fromEntries([...Object.entries(traits), ...Object.entries(changes)]) as NpcFile["value"];

/** A key replaces the same key of the type, except that every hook runs, and small talk and those above add up. */
function applyType({ value, keys, isWhole }: NpcFile, parent: Layered | undefined): Layered {
  const hasRace = keys.includes("race") || parent?.hasRace === true;
  if (!parent) return { traits: value, isWhole, hasRace };
  const own = Object.fromEntries(keys.map((key) => [key, value[key as keyof typeof value]]));
  // A feature that is left out has no keys.
  for (const key of MERGED) if (value[key]) own[key] = { ...parent.traits[key], ...value[key] } as never;
  if (value.smallTalk) own.smallTalk = [...parent.traits.smallTalk, ...value.smallTalk];
  const traits = overlaid(parent.traits, own);
  if (traits.formerly) traits.formerly = value.formerly;
  const [first, second] = [parent.traits.setup, value.setup];
  if (first && second) {
    traits.setup = (npc: Handle) => {
      first(npc);
      second(npc);
    };
  }
  return { traits, isWhole: isWhole && parent.isWhole, hasRace };
}

/** Reads every NPC, from files and from code, and lays each one's own keys over those of its types. */
export function* loadNpcs(reader: Reader, inCode: readonly NpcInCode[], race: string) {
  const fileSchema = reader.features.schemas.npcFile;
  const monster = reader.remember("monster", [], () => ({
    traits: fileSchema.parse({}),
    isWhole: true,
    hasRace: false,
  }));
  const builtIn = new Map([["monster", monster]]);
  const keysInCode = new Map(inCode.map(({ id, keys }) => [id, keys]));
  const files = new Map<string, NpcFile>();
  for (const { id, file, isCode } of reader.catalog.entries("npcs")) {
    const document = { value: keysInCode.get(id), positionOf: () => startOf(file) };
    const checked = isCode
      ? reader.remember(file, [], () => reader.check(document, fileSchema))
      : yield* reader.read(file, fileSchema);
    if (checked) files.set(id, checked);
    yield;
  }
  const usedAsTypes = new Set(["monster", ...[...files.values()].map((file) => file.value.type)]);
  const [npcs, typesOnly] = [new Map<string, Traits>(), new Set<string>()];

  for (const [id, { traits: own, isWhole, hasRace }] of yield* inherit(reader, "npcs", files, builtIn, applyType)) {
    yield;
    const traits =
      hasRace || own.race === race ? own : reader.remember(`race of ${id}`, [own, race], () => overlaid(own, { race }));
    const { name } = traits;
    if (name !== undefined) npcs.set(id, traits as Traits);
    else if (isWhole && (usedAsTypes.has(id) || keysInCode.has(id))) typesOnly.add(id);
    else if (isWhole) reader.report(files.get(id)!.at([]), `"name" is missing. Add it, as in: name: "${id}".`);
  }
  return { npcFiles: files, npcs, typesOnly };
}
