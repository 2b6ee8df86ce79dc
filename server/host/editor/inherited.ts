import { readLpml } from "../../formats/lpml/index.js";
import { isMapping } from "../../formats/values.js";
import { MERGED } from "../../loading/creatures/npcs.js";
import { fileKinds } from "../../loading/file-kinds.js";
import type { Survey } from "../../loading/load-content.js";
import type { Respeller } from "../../loading/respell.js";
import type { FileKind, Json, OpenFile } from "../../protocol/editor.js";

/** A nearer type replaces what a farther one says, except for the keys that add up. */
function layOver(key: string, farther: unknown, nearer: unknown): unknown {
  if (["actions", "smallTalk"].includes(key) && Array.isArray(farther) && Array.isArray(nearer))
    return [...farther, ...nearer];
  const isMerged = MERGED.some((merged) => merged === key) && isMapping(farther) && isMapping(nearer);
  return isMerged ? { ...farther, ...nearer } : (nearer ?? farther);
}

/** What the types of an NPC or a race give it, each with the nearest type that sets it. */
export function inheritedBy(
  value: unknown,
  kind: FileKind,
  survey: Survey,
  respeller: Respeller,
): OpenFile["inherited"] {
  if (kind !== "npc" && kind !== "race") return {};
  const inherited = new Map<string, OpenFile["inherited"][string]>();
  const seen = new Set<string>();
  for (let heir = value; isMapping(heir); ) {
    const type = survey.catalog.find(kind === "npc" ? "npcs" : "races", `${heir.type ?? ""}`);
    if (!type || type.isCode || seen.has(type.id)) break;
    seen.add(type.id);
    heir = respeller.respell(
      fileKinds(respeller.grammar.features)[kind].schema,
      readLpml(type.file, survey.folder).document?.value,
    );
    for (const [key, given] of Object.entries(isMapping(heir) ? heir : {})) {
      if (key === "type" || key === "formerly" || given === null) continue;
      const { value: nearer, from = type.id } = inherited.get(key) ?? {};
      inherited.set(key, { value: layOver(key, given, nearer) as Json, from });
    }
  }
  return Object.fromEntries(inherited);
}
