import type { Position } from "../formats/problem.js";
import type { Load } from "../sim/core/load.js";
import { looseKey } from "../sim/core/vocabulary.js";
import type { ReadScript } from "../sim/features/scripts/checks.js";
import type { Script } from "../sim/features/scripts/script.js";
import { isSavedKind, type Present, type RenamedKind, Renames } from "../sim/renames.js";
import { KINDS } from "./catalog.js";
import type { Reader } from "./reader.js";
import type { ZoneLoader } from "./zones/loader.js";

export const nounOf = (kind: RenamedKind) =>
  kind === "places" ? "place" : kind === "scripts" ? "script" : KINDS[kind].noun;

function finder({ catalog }: Reader, { zones }: ZoneLoader): Present["find"] {
  return (kind, id) => {
    if (kind !== "places") return catalog.find(kind, id)?.id ?? KINDS[kind].builtIn.find((it) => it === looseKey(id));
    const [zone = "", ...place] = id.split("/");
    return zones.get(zone)?.places.has(looseKey(place.join("/"))) ? id : undefined;
  };
}

function byOwner(scripts: Iterable<Script>): Map<string, readonly Script[]> {
  return new Map([...scripts].flatMap(({ identity }) => (identity ? [[identity.file, identity.siblings]] : [])));
}

/** Gathers every `formerly`, and checks that each former id leads to one thing. */
export function loadRenames(reader: Reader, zoneLoader: ZoneLoader, { content, npcFiles }: Load): Renames {
  const scripts = content.scripts.all as ReadonlySet<ReadScript>;
  const currentIds = new Map<string, string>();
  const find = finder(reader, zoneLoader);
  const add = (kind: RenamedKind, key: string, currentId: string, old: string, isInUse: boolean, at: Position) => {
    const [noun, otherId] = [nounOf(kind), currentIds.get(`${kind} ${looseKey(key)}`) ?? currentId];
    if (isInUse)
      reader.report(
        at,
        `the ${noun} "${old}" still exists, and saves could mean either. Give it a new id, or remove this.`,
      );
    else if (otherId !== currentId)
      reader.report(
        at,
        `the ${noun} "${otherId.replaceAll('"', "")}" was formerly "${old}" too. Saves can follow only one. Remove the other.`,
      );
    else currentIds.set(`${kind} ${looseKey(key)}`, currentId);
  };

  for (const [kind, ofKind] of Object.entries({
    ...Object.fromEntries(reader.byKind),
    npcs: npcFiles,
    zones: zoneLoader.files,
  })) {
    if (!isSavedKind(kind)) continue;
    for (const [id, file] of ofKind) {
      const { formerly } = file.value as { formerly?: string[] };
      if (!formerly) continue;
      const at = file.at(["formerly"]);
      // A file that includes another thing's file does not take its former ids.
      const isOthers = ({ id: other, file }: { id: string; file: string }) => other !== id && file === at.file;
      if (at.file !== reader.catalog.find(kind, id)!.file && reader.catalog.entries(kind).some(isOthers)) continue;
      // Saves have ids as they were spelt, so a new spelling is a rename too.
      for (const old of formerly) add(kind, old, id, old, old === id || (find(kind, old) ?? id) !== id, at);
    }
  }
  for (const [zone, file] of zoneLoader.files) {
    for (const [name, { formerly = [] }] of Object.entries(file.value.places)) {
      for (const old of formerly) {
        const key = `${zone}/${old}`;
        add("places", key, `${zone}/${name}`, old, Boolean(find("places", key)), file.at(["places", name, "formerly"]));
      }
    }
  }
  for (const { identity, formerly } of scripts) {
    if (!formerly) continue;
    const { file, name, siblings } = identity!;
    if (!name) reader.report(formerly.at, 'this is for a script that has a "name". Add one.');
    for (const old of name ? formerly.names : []) {
      const label = `"${looseKey(old)}"`;
      const isInUse = siblings.some((other) => other.identity!.name === label);
      add("scripts", `${file} ${label}`, name!, old, isInUse, formerly.at);
    }
  }

  let owners: ReturnType<typeof byOwner> | undefined;
  const scriptsOf = (owner: string) => {
    owners ??= byOwner(scripts);
    return owners.get(owner);
  };
  return new Renames(currentIds, { find, scriptsOf, quests: content.quests });
}
