import { useEffect, useRef, useState } from "preact/hooks";
import type { FileSummary, Json, KeyPath } from "../../../server/protocol/editor.js";
import { get } from "../api.js";
import type { Draft } from "../draft.js";
import { asObject, childOf, isObject, isSame, type JsonObject, withEntry, withValue } from "../json.js";
import { nameKey } from "../pictures/values.js";
import { type FormProps, useForm } from "./context.js";
import { renamedPlace } from "./formerly.js";
import { type Rename, withNames } from "./references.js";
import type { Schema } from "./schema.js";

const has = (names: string[], name: string) => names.some((other) => nameKey(other) === nameKey(name));

/** For the names in `file`, once a node, place or door of the open file is called `to`. */
type Renaming = (file: Draft, from: string, to: string) => Rename;

const ofNodes: Renaming = (_file, from, to) => (name, sorts) =>
  sorts.includes("nodes") && has([from], name) ? to : name;

function ofZone({ draft, catalog }: FormProps, sort: "places" | "doors"): Renaming {
  const npcs = catalog.files.filter(({ kind }) => kind === "npc").map(({ id }) => id);
  const others = Object.entries(catalog.zones).flatMap(([id, { places, doors }]) =>
    id === draft.id ? [] : [...places, ...doors],
  );
  const rivals = Object.keys(asObject(childOf(draft.value, sort === "places" ? "doors" : "places")));
  return (file, from, to) => (name, sorts) => {
    const [last, zone] = name.split("/").toReversed() as [string, string?];
    const takes = (wanted: string) => sorts.some((each) => each.endsWith(wanted));
    if (!has([from], last) || !(takes("places") || takes("doors"))) return name;
    // A door also serves as a place. Where one of each has the name, what can take a door means the door.
    if (has(rivals, from) && takes("doors") !== (sort === "doors")) return name;
    if (zone !== undefined) return has([draft.id], zone) ? `${zone}/${to}` : name;
    // A name alone may be that of a zone, of an NPC, or of a place elsewhere.
    if (sorts.includes("zone doors") || (takes("npcs") && has(npcs, name))) return name;
    return (file.kind === "zone" ? file.id === draft.id : !has(others, name)) ? to : name;
  };
}

function renamingOf(form: FormProps, [key, deeper]: KeyPath, entry: Json): Renaming | undefined {
  const { kind } = form.draft;
  if (deeper !== undefined) return undefined;
  if (kind === "dialog" && key === "nodes") return ofNodes;
  // A place with no tiles only gives scripts to one that is drawn in Tiled, and that one keeps its name.
  const isDrawn = isObject(entry) && entry.at === undefined;
  return kind === "zone" && (key === "places" || key === "doors") && !isDrawn ? ofZone(form, key) : undefined;
}

interface Progress {
  to: string;
  /** The other files that may name it, and what each calls it so far. */
  names: Map<string, string>;
}

/** Renames an entry of the record at `path`, with whatever names it. `changed` are the other files that did. */
export function useRenaming(path: KeyPath, record: JsonObject, name: string) {
  const form = useForm();
  const { draft, draftOf, schemas } = form;
  const renaming = renamingOf(form, path, record[name]!);
  const progress = useRef<Progress>(undefined);
  const [changed, setChanged] = useState<string[]>([]);
  const renamedIn = (file: Draft, value: Json, from: string, to: string) =>
    withNames(value, schemas.files[file.kind] as Schema, schemas, renaming!(file, from, to));

  async function findUses(begun: Progress): Promise<void> {
    // If the search fails, the check still names each file that is left behind.
    const found = await get<FileSummary[]>("/search", { text: name }).catch(() => []);
    for (const { file } of found) if (file !== draft.file) begun.names.set(file, name);
    setChanged([]);
  }

  // The page is drawn again as each of those files arrives.
  useEffect(() => {
    if (progress.current?.to !== name || !renaming) return;
    const { names } = progress.current;
    for (const [file, from] of names) {
      const other = from === name ? undefined : draftOf(file);
      if (!other) continue;
      const value = renamedIn(other, other.value, from, name);
      if (isSame(value, other.value)) names.delete(file);
      else {
        names.set(file, name);
        other.set([], value);
        setChanged((files) => [...new Set([...files, file])]);
      }
    }
  });

  function rename(to: string): void {
    const isPlace = renaming && path[0] === "places";
    const entry = isPlace ? renamedPlace(record, name, to, draft.savedValue) : record[name]!;
    const entries = withEntry(record, name, to, entry);
    if (!renaming) return void draft.set(path, entries);
    if (progress.current?.to === name) progress.current.to = to;
    else {
      progress.current = { to, names: new Map() };
      if (draft.kind === "zone") void findUses(progress.current);
    }
    draft.set([], renamedIn(draft, withValue(draft.value, path, entries)!, name, to));
  }

  return { rename, changed: progress.current?.to === name ? changed : [] };
}
