import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

/** Writes `{ "a/b.lpml": content }` into a content folder, and returns the paths. Anything but text is written as JSON. */
export const save = (dir, files) =>
  Object.entries(files).map(([name, content]) => {
    const file = path.join(dir, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content, null, 1));
    return file;
  });

/** Replaces some top-level keys of each file. */
export const edit = (dir, files) =>
  Object.entries(files).flatMap(([name, keys]) =>
    save(dir, { [name]: { ...JSON.parse(readFileSync(path.join(dir, name), "utf8")), ...keys } }),
  );

export const remove = (dir, ...names) =>
  names.map((name) => {
    rmSync(path.join(dir, name), { recursive: true });
    return path.join(dir, name);
  });
