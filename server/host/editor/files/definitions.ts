import { readdirSync } from "node:fs";
import path from "node:path";
import { KINDS } from "../../../loading/catalog.js";
import { nameIn } from "../../../loading/file-kinds.js";
import type { Content } from "../../../loading/load-content.js";
import type { FileSummary } from "../../../protocol/editor.js";
import { type Kind, looseKey } from "../../../sim/core/vocabulary.js";
import { isSavedKind } from "../../../sim/renames.js";
import { HttpError } from "../../errors.js";
import { classify, folderOf, readBytes, requireText } from "./disk.js";
import type { FileChange } from "./history.js";

const ID = /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,63}$/u;
/** These mean something else where an id may stand. */
const RESERVED_IDS = ["player", "anyone", "self", "corpse"];

/** An NPC, item, zone or the like, with all its files. */
export interface Definition extends FileSummary {
  folder: Kind;
  /** `file` comes first. */
  files: string[];
}

function filesUnder(root: string, folder: string): string[] {
  return readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(root, `${folder}/${entry.name}`) : `${folder}/${entry.name}`,
  );
}

function relatedFiles(content: Content, { file, id }: FileSummary, folder: Kind): string[] {
  const { root } = content.folder;
  const { catalog } = content.survey();
  if (folder === "zones") return filesUnder(root, path.posix.dirname(file));
  if (folder !== "personalities") return [];
  const chats = catalog.chatFiles.filter(({ name }) => looseKey(name) === looseKey(id));
  return [...chats, catalog.find(folder, id) ?? []].flat().map((each) => nameIn(root, each.file));
}

export function definitionAt(content: Content, file: string): Definition {
  const summary = classify(file);
  const folder = folderOf(summary);
  requireText(content.folder.root, file);
  if (!folder) throw new HttpError(400, "There is always one world file. It can only be changed.");
  return { ...summary, folder, files: [...new Set([file, ...relatedFiles(content, summary, folder)])] };
}

/** A zone's folder may hold notes or code, which the editor neither reads nor moves. */
export const isContent = (content: Content, file: string) =>
  !/(^|\/)\./.test(file) && content.dependsOn(path.join(content.folder.root, file));

export function requireOnlyContent(content: Content, { files }: Definition): void {
  const other = files.find((file) => !isContent(content, file));
  if (other) throw new HttpError(400, `"${other}" is not content, so the editor leaves it alone. Move it away first.`);
}

/** A former id can be used again only by the definition that had it, whose present id is `renamedId`. */
export function requireFreeId(content: Content, folder: Kind, id: string, renamedId?: string): void {
  if (!ID.test(id))
    throw new HttpError(400, "An id has up to 64 letters, digits, dashes and underscores, as in gate_guard.");
  const kinds: Kind[] = folder === "items" || folder === "tables" ? ["items", "tables"] : [folder];
  const taken = content.survey().catalog.resolve(kinds, id) ?? RESERVED_IDS.find((word) => word === looseKey(id));
  if (taken !== undefined)
    throw new HttpError(400, `The id "${taken}" is taken. Choose another for this ${KINDS[folder].noun}.`);
  const currentId = isSavedKind(folder) ? content.renames.idOf(folder, id) : id;
  if (currentId !== id && currentId !== renamedId)
    throw new HttpError(
      400,
      `"${currentId}" was formerly "${id}", and saved games may still call it that. Choose another id.`,
    );
}

/** The loader does not check these, so a new file would be saved and then be ignored. */
export function requireUsablePath(content: Content, file: string): void {
  const { kind, id } = classify(file);
  if (RESERVED_IDS.includes(looseKey(id))) throw new HttpError(400, `The id "${id}" is taken. Choose another.`);
  const [top = "", zone = ""] = file.split("/");
  if (top.toLowerCase() !== "zones" || kind === "zone") return;
  const zoneFile = content.survey().catalog.find("zones", zone)?.file;
  if (!zoneFile || !nameIn(content.folder.root, zoneFile).startsWith(`${top}/${zone}/`))
    throw new HttpError(400, `"${top}/${zone}" is not a zone, so the game would not load "${file}".`);
}

/** The path that one of a definition's files has after a rename. */
export function pathWithId({ folder, id: oldId }: Definition, file: string, id: string): string {
  const names = file.split("/");
  const top = folder === "zones" ? 1 : names[0]!.toLowerCase() === "zones" ? 3 : 1;
  const hasOwnFolder =
    top < names.length - 1 &&
    (folder === "zones" || (folder === "personalities" && looseKey(names[top]!) === looseKey(oldId)));
  const { name, ext } = path.parse(file);
  if (hasOwnFolder) names[top] = id;
  if (folder !== "zones" && looseKey(name) === looseKey(oldId)) names[names.length - 1] = id + ext;
  return names.join("/");
}

export const copySteps = (root: string, definition: Definition, files: readonly string[], id: string): FileChange[] =>
  files.map((file) => ({ file: pathWithId(definition, file, id), after: readBytes(root, file) }));

export const removeSteps = (root: string, files: readonly string[]): FileChange[] =>
  files.map((file) => ({ file, before: readBytes(root, file) }));
