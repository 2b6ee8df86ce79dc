import type { Checked, Reader } from "./reader.js";

/**
 * Builds each file on top of its `type`, through any number of files, and each of them once.
 * A file in a circle, or with a type that did not load, is left out.
 */
export function inherit<File extends { type?: string }, Built>(
  reader: Reader,
  kind: string,
  files: ReadonlyMap<string, Checked<File> | undefined>,
  builtIn: ReadonlyMap<string, Built>,
  build: (file: Checked<File>, parent: Built | undefined) => Built,
): Map<string, Built> {
  const built = new Map([...builtIn].filter(([id]) => !files.has(id)));
  const failed = new Set<string>();
  for (const first of files.keys()) {
    const lineage = new Set<string>();
    let id: string | undefined = first;
    for (; id !== undefined && !built.has(id) && !failed.has(id) && !lineage.has(id); id = files.get(id)?.value.type) {
      lineage.add(id);
    }
    // A file that replaces a built-in one can name that as its type.
    const isOverride = id === [...lineage].at(-1) && builtIn.has(id ?? "");
    if (id !== undefined && lineage.has(id) && !isOverride) {
      const circle = [...lineage].slice([...lineage].indexOf(id));
      const shown = [...circle.slice(0, 8), id].join(" → ");
      reader.report(files.get(id)!.at(["type"]), `the types form a circle: ${shown}. Remove one "type".`);
    }
    let parent = id === undefined ? undefined : (isOverride ? builtIn : built).get(id);
    let isBroken = id !== undefined && parent === undefined;
    for (const heir of [...lineage].reverse()) {
      const file = files.get(heir);
      isBroken ||= !file;
      if (isBroken) failed.add(heir);
      else {
        const base = parent;
        parent = reader.remember(`built ${kind} ${heir}`, [file, base], () => build(file!, base));
        built.set(heir, parent);
      }
    }
  }
  return built;
}
