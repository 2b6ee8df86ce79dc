import type { z } from "zod";
import { startOf } from "../../formats/problem.js";
import type { Handle, Traits } from "../../sim/core/creatures/creature.js";
import type { Schemas } from "../../sim/core/definitions.js";
import type { NpcInCode } from "../define-npc.js";
import { inherit } from "../inheritance.js";
import type { Checked, Reader } from "../reader.js";

export type NpcFile = Checked<z.output<Schemas["npcFile"]>>;

export interface NpcFiles {
  files: ReadonlyMap<string, NpcFile | undefined>;
  npcs: Map<string, Traits>;
  /** Files that are sound but have no name, and so can only be inherited from. */
  typesOnly: Set<string>;
}

interface Layered {
  traits: NpcFile["value"];
  isWhole: boolean;
  /** Whether it or one of its types names a race. */
  hasRace: boolean;
}

export const MERGED = ["data", "work", "reactions", "topics"] as const;

/** A spread would give each NPC a hidden class of its own, which makes every read of a trait slow. */
const overlaid = (traits: NpcFile["value"], changes: Partial<NpcFile["value"]>) =>
  Object.fromEntries([...Object.entries(traits), ...Object.entries(changes)]) as NpcFile["value"];

/** A key replaces the same key of the type, except that every hook runs, and small talk and those above add up. */
function layOver({ value, keys, isWhole }: NpcFile, parent: Layered | undefined): Layered {
  const hasRace = keys.includes("race") || parent?.hasRace === true;
  if (!parent) return { traits: value, isWhole, hasRace };
  const own = Object.fromEntries(keys.map((key) => [key, value[key as keyof typeof value]]));
  const merged = MERGED.map((key) => [key, { ...parent.traits[key], ...value[key] }]);
  const smallTalk = [...parent.traits.smallTalk, ...value.smallTalk];
  const traits = overlaid(parent.traits, { ...own, ...Object.fromEntries(merged), smallTalk });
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
export function loadNpcs(reader: Reader, inCode: readonly NpcInCode[], race = "human"): NpcFiles {
  const fileSchema = reader.features.schemas.npcFile;
  const monster = reader.remember("monster", [], () => ({
    traits: fileSchema.parse({}),
    isWhole: true,
    hasRace: false,
  }));
  const builtIn = new Map([["monster", monster]]);
  const keysInCode = new Map(inCode.map(({ id, keys }) => [id, keys]));
  const files = new Map<string, NpcFile | undefined>();
  for (const { id, file, isCode } of reader.catalog.entries("npcs")) {
    const document = { value: keysInCode.get(id), positionOf: () => startOf(file) };
    files.set(
      id,
      isCode ? reader.remember(file, [], () => reader.check(document, fileSchema)) : reader.read(file, fileSchema),
    );
  }
  const usedAsTypes = new Set(["monster", ...[...files.values()].map((file) => file?.value.type)]);
  const result: NpcFiles = { files, npcs: new Map(), typesOnly: new Set() };

  for (const [id, { traits: own, isWhole, hasRace }] of inherit(reader, "npc", files, builtIn, layOver)) {
    const traits =
      hasRace || own.race === race ? own : reader.remember(`race of ${id}`, [own, race], () => overlaid(own, { race }));
    const { name } = traits;
    if (name !== undefined) result.npcs.set(id, traits as Traits);
    else if (isWhole && (usedAsTypes.has(id) || keysInCode.has(id))) result.typesOnly.add(id);
    else if (isWhole) reader.report(files.get(id)!.at([]), `"name" is missing. Add it, as in: name: "${id}".`);
  }
  return result;
}
