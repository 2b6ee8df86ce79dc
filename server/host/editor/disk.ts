import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { Refused } from "../refusal.js";
import { confine } from "./paths.js";

export const MAX_TEXT_BYTES = 2 * 2 ** 20;
/** Of all the files of one change, such as a zone with its map and images. */
export const MAX_CHANGE_BYTES = 32 * 2 ** 20;

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export const versionOf = (text: string) => createHash("sha256").update(text).digest("base64url").slice(0, 22);

export const tooLarge = (what: string, limit: number) =>
  new Refused(413, `${what} is larger than the editor's limit of ${limit / 2 ** 20} MB. Change it by hand.`);

export function withinLimit(text: string): string {
  if (Buffer.byteLength(text) > MAX_TEXT_BYTES) throw tooLarge("That text", MAX_TEXT_BYTES);
  return text;
}

export function readBytes(root: string, file: string, limit = MAX_CHANGE_BYTES): Buffer | undefined {
  const real = confine(root, file);
  const stats = statSync(real, { throwIfNoEntry: false });
  if (stats && stats.size > limit) throw tooLarge(`"${file}"`, limit);
  return stats && readFileSync(real);
}

/** With its byte-order mark, so that a save keeps it. */
export function readText(root: string, file: string): string | undefined {
  const bytes = readBytes(root, file, MAX_TEXT_BYTES);
  try {
    return bytes && utf8.decode(bytes);
  } catch {
    throw new Refused(415, `"${file}" is not UTF-8 text. Save it again with the encoding UTF-8.`);
  }
}

export function requireText(root: string, file: string): string {
  const text = readText(root, file);
  if (text === undefined) throw new Refused(404, `There is no file "${file}". It may have been renamed or deleted.`);
  return text;
}

export const isSame = (one: Buffer | undefined, other: Buffer | undefined) =>
  one && other ? one.equals(other) : one === other;
