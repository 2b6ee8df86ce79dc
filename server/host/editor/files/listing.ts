import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { FileError } from "../../../formats/files.js";
import type { Steps } from "../../../formats/steps.js";
import { KINDS } from "../../../loading/catalog.js";
import { nameIn } from "../../../loading/file-kinds.js";
import type { Content } from "../../../loading/load-content.js";
import type { Catalog, FileKind, FileSummary } from "../../../protocol/editor.js";
import { type Kind, looseKey } from "../../../sim/core/vocabulary.js";
import { damageTypesOf } from "../../../sim/features/combat/index.js";
import { namesInUse } from "../../../sim/features/routines/checks.js";
import { FOLDERS, MAX_TEXT_BYTES } from "./disk.js";

const MAP_FILE = /^[^.].*\.(tmx|tmj|json)$/i;

/** The name that players see. */
export function nameOf(content: Content, folder: Kind | undefined, id: string): string | undefined {
  const found: unknown = folder && content[folder].get(id);
  const { name, title } = (found ?? {}) as { name?: unknown; title?: unknown };
  return [title, name].find((each) => typeof each === "string");
}

/** Every file that the editor can open, even while some have errors. */
function listFiles(content: Content): FileSummary[] {
  const { catalog, folder } = content.survey();
  // The catalog joins each name to the root, and `path.relative` is slow for thousands of them.
  const rootLength = path.join(folder.root, "x").length - 1;
  const named = (file: string) => file.slice(rootLength).replaceAll(path.sep, "/");
  const files: FileSummary[] = catalog.worldFile
    ? [{ file: named(catalog.worldFile), kind: "world", id: "world" }]
    : [];
  for (const [kind, plural] of Object.entries(FOLDERS)) {
    for (const { id, file, isCode, isChatOnly } of catalog.entries(plural)) {
      if (isCode || isChatOnly) continue;
      files.push({ file: named(file), kind: kind as FileKind, id, name: nameOf(content, plural, id) });
    }
  }
  for (const { name, file } of catalog.chatFiles)
    if (/\.aiml$/i.test(file)) files.push({ file: named(file), kind: "aiml", id: name });
  return files;
}

/** The files beside each zone's own that may be its map. */
function listMaps(content: Content): string[] {
  const { catalog, folder } = content.survey();
  return catalog.entries("zones").flatMap(({ file: own }) => {
    const dir = path.dirname(own);
    const names = (existsSync(dir) ? readdirSync(dir) : []).filter((name) => MAP_FILE.test(name));
    return names.flatMap((name) => (path.join(dir, name) === own ? [] : nameIn(folder.root, path.join(dir, name))));
  });
}

/** The names that the content makes up, for suggestions. A load that failed has none. */
export function coinedIn(definitions: Partial<Content> | undefined): Catalog["coined"] {
  const content = definitions as Content | undefined;
  return content ? { ...namesInUse(content), "damage types": [...damageTypesOf(content)].sort() } : {};
}

export function* catalogOf(content: Content): Steps<Catalog> {
  const { catalog } = content.survey();
  const builtIn = Object.entries(KINDS).map(([plural, { builtIn }]) => {
    const fileless = catalog.entries(plural as Kind).filter(({ isCode, isChatOnly }) => isCode || isChatOnly);
    return [plural, [...builtIn, ...fileless.map(({ id }) => id)]];
  });
  const names = (things: readonly { name: string }[]) => things.map(({ name }) => name);
  const zones = [...content.zones].map(([id, { rooms, doors }]) => [id, { places: names(rooms), doors: names(doors) }]);
  const files = listFiles(content);
  yield;
  return {
    files,
    pictures: [...content.pictures.keys()],
    builtIn: Object.fromEntries(builtIn),
    zones: Object.fromEntries(zones),
    maps: listMaps(content),
    coined: coinedIn(content),
  };
}

const MAX_MATCHES = 200;

/** Finds files by id, name or text, whatever the case and separators. */
export class Search {
  private readonly texts = new Map<string, string>();

  /** A path may be a file or a folder. With none, it forgets everything. */
  forget(changed?: readonly string[]): void {
    const paths = changed?.map((each) => path.resolve(each));
    const folders = paths?.filter((each) => !this.texts.delete(each)).map((each) => each + path.sep) ?? [""];
    if (folders.length === 0) return;
    for (const file of this.texts.keys())
      if (folders.some((folder) => file.startsWith(folder))) this.texts.delete(file);
  }

  /** Matches of id and name come first. */
  *find(workspace: { content: Content }, text: string): Steps<FileSummary[]> {
    const { content } = workspace;
    const wanted = looseKey(text);
    const root = path.resolve(content.folder.root) + path.sep;
    const [exact, named, others]: [FileSummary[], FileSummary[], FileSummary[]] = [[], [], []];
    for (const summary of listFiles(content)) {
      const file = root + summary.file.replaceAll("/", path.sep);
      const names = [summary.id, summary.name ?? ""].map(looseKey);
      if (names.includes(wanted)) exact.push(summary);
      else if (names.some((name) => name.includes(wanted))) named.push(summary);
      else if (others.length < MAX_MATCHES && this.textOf(content, file).includes(wanted)) others.push(summary);
      yield;
    }
    return [...exact, ...named, ...others].slice(0, MAX_MATCHES);
  }

  private textOf({ folder }: Content, file: string): string {
    try {
      if (!this.texts.has(file)) this.texts.set(file, looseKey(folder.text(file, MAX_TEXT_BYTES)));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
    }
    return this.texts.get(file) ?? "";
  }
}
