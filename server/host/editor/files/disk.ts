import { createHash } from "node:crypto";
import { lstatSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { DATA_FILE } from "../../../loading/catalog.js";
import type { FileKind, FileSummary } from "../../../protocol/editor.js";
import type { Kind } from "../../../sim/core/vocabulary.js";
import { HttpError } from "../../errors.js";

export const FOLDERS = {
  zone: "zones",
  npc: "npcs",
  race: "races",
  class: "classes",
  ability: "abilities",
  personality: "personalities",
  item: "items",
  table: "tables",
  dialog: "dialogs",
  faction: "factions",
  quest: "quests",
} as const satisfies Record<Exclude<FileKind, "world">, Kind>;

const KIND_IN = new Map<string, FileKind>(Object.entries(FOLDERS).map(([kind, folder]) => [folder, kind as FileKind]));
const UNSAFE_NAME = /^\.|^node_modules$|[\\:*?"<>|\p{Cc}\p{Cs}]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu;
const MAX_NAME_BYTES = 200;
const MAX_DEPTH = 12;

const isSafe = (name: string) => name !== "" && !UNSAFE_NAME.test(name) && Buffer.byteLength(name) <= MAX_NAME_BYTES;

/** The full path of a content file. It refuses hidden files, and any path or link that could leave the folder. */
export function safePath(root: string, file: string): string {
  const names = file.split("/");
  if (names.length > MAX_DEPTH || !names.every(isSafe))
    throw new HttpError(400, `"${file}" is not a path that the editor may use. Name a file like npcs/guard.lpml.`);
  let reached = root;
  for (const [index, name] of names.entries()) {
    reached = path.join(reached, name);
    const stats = lstatSync(reached, { throwIfNoEntry: false });
    if (stats && !(index === names.length - 1 ? stats.isFile() : stats.isDirectory()))
      throw new HttpError(400, `"${file}" leads through a link, or is not a plain file. Use a text editor for it.`);
  }
  return reached;
}

function kindOf(file: string): FileSummary["kind"] | undefined {
  const names = file.toLowerCase().split("/");
  const [first = "", ...rest] = names[0] === "zones" ? names.slice(2) : names;
  if (names.some((name) => name.startsWith("_"))) return undefined;
  if (first === "personalities" && /\.aiml$/i.test(file)) return "aiml";
  if (!DATA_FILE.test(file)) return undefined;
  if (rest.length > 0) return first === "zones" ? undefined : KIND_IN.get(first);
  const own = names[0] === "zones" ? "zone" : "world";
  return path.parse(first).name === own ? own : undefined;
}

export const isEditable = (file: string) => kindOf(file) !== undefined;

/** The kind and id that the loader gives to a path. It refuses a path that is not content. */
export function classify(file: string): FileSummary {
  const kind = kindOf(file);
  if (!kind) throw new HttpError(400, `"${file}" is not a content file. Name a file like npcs/guard.lpml.`);
  const names = file.split("/");
  const stem = path.parse(file).name;
  if (kind !== "aiml") return { file, kind, id: kind === "zone" ? names[1]! : stem };
  const [top, ...deeper] = names.slice(names[0]!.toLowerCase() === "zones" ? 3 : 1);
  return { file, kind, id: deeper.length > 0 ? top! : stem };
}

export const folderOf = ({ kind }: FileSummary): Kind | undefined =>
  kind === "world" ? undefined : kind === "aiml" ? "personalities" : FOLDERS[kind];

export const MAX_TEXT_BYTES = 2 * 2 ** 20;
/** For all the files of one change together, such as a zone with its map and images. */
export const MAX_CHANGE_BYTES = 32 * 2 ** 20;

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export const versionOf = (text: string) => createHash("sha256").update(text).digest("base64url").slice(0, 22);

export const tooLarge = (what: string, limit: number) =>
  new HttpError(413, `${what} is larger than the editor's limit of ${limit / 2 ** 20} MB. Change it by hand.`);

export function withinLimit(text: string): string {
  if (Buffer.byteLength(text) > MAX_TEXT_BYTES) throw tooLarge("That text", MAX_TEXT_BYTES);
  return text;
}

export function readBytes(root: string, file: string, limit = MAX_CHANGE_BYTES): Buffer | undefined {
  const real = safePath(root, file);
  const stats = statSync(real, { throwIfNoEntry: false });
  if (stats && stats.size > limit) throw tooLarge(`"${file}"`, limit);
  return stats && readFileSync(real);
}

/** Keeps any byte-order mark, so that a save does not remove it. */
export function readText(root: string, file: string): string | undefined {
  const bytes = readBytes(root, file, MAX_TEXT_BYTES);
  try {
    return bytes && utf8.decode(bytes);
  } catch {
    throw new HttpError(415, `"${file}" is not UTF-8 text. Save it again with the encoding UTF-8.`);
  }
}

export function requireText(root: string, file: string): string {
  const text = readText(root, file);
  if (text === undefined) throw new HttpError(404, `There is no file "${file}". It may have been renamed or deleted.`);
  return text;
}

export const isSame = (one: Buffer | undefined, other: Buffer | undefined) =>
  one && other ? one.equals(other) : one === other;
