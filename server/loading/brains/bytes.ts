import { closeSync, openSync, readSync } from "node:fs";
import { FileError } from "../../formats/files.js";
import type { Folder } from "../folder.js";
import type { BrainOptions } from "./load-brain.js";

/**
 * Reads the files of one load into one buffer, of which only the part that is used takes up memory.
 * A buffer for each file would stay until the next full collection, which costs ALICE 14 MB.
 */
export function bytesFrom(folder: Pick<Folder, "realFile"> & Partial<Pick<Folder, "draft">>): BrainOptions["bytes"] {
  let buffer = new Uint8Array();
  return (file, maxBytes) => {
    const drafted = folder.draft?.bytesOf(file);
    const real = folder.realFile(file, maxBytes);
    if (drafted) return drafted;
    if (buffer.length < maxBytes) buffer = new Uint8Array(maxBytes);
    try {
      return buffer.subarray(0, readInto(buffer, real));
    } catch (error) {
      throw new FileError(
        `This file cannot be read (${(error as NodeJS.ErrnoException).code}). Check its permissions.`,
      );
    }
  };
}

function readInto(buffer: Uint8Array, file: string): number {
  const descriptor = openSync(file, "r");
  try {
    for (let length = 0; ; ) {
      const read = readSync(descriptor, buffer, length, buffer.length - length, length);
      if (read === 0) return length;
      length += read;
    }
  } finally {
    closeSync(descriptor);
  }
}
