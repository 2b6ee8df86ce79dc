import { existsSync } from "node:fs";
import path from "node:path";
import { packageFile } from "../host/package-files.js";

/** The demo, unless a folder is given. */
export const contentFolder = (dir: string | undefined) => dir ?? packageFile("content");

/** The nearest folder above a file that has a world file. */
export function contentFolderOf(file: string): string | undefined {
  for (let dir = path.dirname(file); ; dir = path.join(dir, "..")) {
    if (["lpml", "json5", "json"].some((extension) => existsSync(path.join(dir, `world.${extension}`)))) return dir;
    if (path.resolve(dir) === path.resolve(dir, "..")) return undefined;
  }
}
