import type { Traits } from "../sim/body/creature.js";
import { npcSchema } from "../sim/content.js";
import type { Checked, Reader } from "./reader.js";

const MAX_TYPE_DEPTH = 64;

/** A file that serves only as a type needs no name. */
const fileSchema = npcSchema.partial({ name: true });

export interface NpcFiles {
  npcs: Map<string, Traits>;
  /** Files that are sound but have no name, and so can only be inherited from. */
  typesOnly: Set<string>;
}

function warnOfLikelySlips(reader: Reader, { value, at }: Checked<Pick<Traits, "randomMovement" | "loot">>): void {
  const { maxDelay = 0 } = value.randomMovement ?? {};
  if (maxDelay > 0 && maxDelay <= 30) {
    reader.report(
      at(["randomMovement", "maxDelay"]),
      `delays are in milliseconds. For ${maxDelay} seconds, write ${maxDelay * 1000}.`,
      "warning",
    );
  }
  value.loot.forEach((entry, index) => {
    if (typeof entry !== "object" || Array.isArray(entry) || Object.keys(entry).length > 1) return;
    reader.report(
      at(["loot", index]),
      'in a list this number is a weight, not a chance. Write ["item", chance].',
      "warning",
    );
  });
}

/** Reads every NPC, and lays each one's own keys over those of its types. */
export function loadNpcs(reader: Reader): NpcFiles {
  const entries = reader.catalog.entries("npcs");
  const files = new Map(entries.map(({ id, file }) => [id, reader.read(file, fileSchema)]));
  const usedAsTypes = new Set([...files.values()].map((file) => file?.value.type));
  const result: NpcFiles = {
    npcs: new Map(),
    typesOnly: new Set(entries.some(({ id }) => id === "monster") ? [] : ["monster"]),
  };

  for (const [id, file] of files) {
    if (!file) continue;
    warnOfLikelySlips(reader, file);
    const lineage = [id];
    let type = file.value.type;
    for (; type !== undefined && !lineage.includes(type); type = files.get(type)?.value.type) {
      if (lineage.push(type) > MAX_TYPE_DEPTH) break;
    }
    if (type !== undefined) {
      const cause = lineage.length > MAX_TYPE_DEPTH ? `go more than ${MAX_TYPE_DEPTH} deep` : "form a circle";
      reader.report(
        file.at(["type"]),
        `the types ${cause}: ${[...lineage.slice(0, 8), type].join(" → ")}. Remove one "type".`,
      );
      continue;
    }

    const traits = { ...file.value };
    const ancestry = lineage.map((ancestor) => files.get(ancestor));
    for (const ancestor of ancestry.toReversed()) {
      for (const key of ancestor?.keys ?? []) Object.assign(traits, { [key]: ancestor!.value[key as keyof Traits] });
    }
    const { name } = traits;
    const isSound = lineage.every((ancestor) => files.get(ancestor)?.isWhole ?? result.typesOnly.has(ancestor));
    if (name !== undefined) result.npcs.set(id, { ...traits, name });
    else if (isSound && usedAsTypes.has(id)) result.typesOnly.add(id);
    else if (isSound) reader.report(file.at([]), `"name" is missing. Add it, as in: name: "${id}".`);
  }
  return result;
}
