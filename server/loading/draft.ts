import { type Dirent, existsSync, readdirSync } from "node:fs";
import path from "node:path";

export type Listed = Pick<Dirent, "name" | "isFile" | "isDirectory" | "isSymbolicLink">;

const CONTENT_FILE =
  /\.(lpml|json5?|t[ms]?[jx]|xml|png|jpe?g|gif|webp|bmp|aiml|set|map|substitution|properties|pdefaults)$/i;
const HIDDEN = /(^|[/\\])(\.|node_modules[/\\])/;

const listed = (name: string, isFile: boolean): Listed => ({
  name,
  isFile: () => isFile,
  isDirectory: () => !isFile,
  isSymbolicLink: () => false,
});

/** Files as they would be, laid over those on disk. One with no bytes would be removed. */
export class Draft {
  private readonly files: ReadonlyMap<string, Uint8Array | undefined>;

  constructor(files: Iterable<readonly [string, Uint8Array | undefined]> = []) {
    this.files = new Map([...files].map(([file, bytes]) => [path.resolve(file), bytes]));
  }

  get paths(): string[] {
    return [...this.files.keys()];
  }

  /** A draft comes from a browser. Its problems could quote a file that it names, such as the operator's password. */
  mayRead(nameInFolder: string): boolean {
    return this.files.size === 0 || (CONTENT_FILE.test(nameInFolder) && !HIDDEN.test(nameInFolder));
  }

  bytesOf(file: string): Uint8Array | undefined {
    return this.files.size > 0 ? this.files.get(path.resolve(file)) : undefined;
  }

  removes(file: string): boolean {
    return this.files.size > 0 && this.files.has(path.resolve(file)) && !this.bytesOf(file);
  }

  list(folder: string): Listed[] {
    const prefix = path.resolve(folder) + path.sep;
    const inside = [...this.files].filter(([file]) => file.startsWith(prefix));
    const onDisk = inside.length > 0 && !existsSync(folder) ? [] : readdirSync(folder, { withFileTypes: true });
    if (inside.length === 0) return onDisk;
    const entries = new Map<string, Listed>(onDisk.map((entry) => [entry.name, entry]));
    for (const [file, bytes] of inside) {
      const [name = "", ...deeper] = file.slice(prefix.length).split(path.sep);
      if (bytes && !entries.has(name)) entries.set(name, listed(name, deeper.length === 0));
      else if (!bytes && deeper.length === 0) entries.delete(name);
    }
    return [...entries.values()];
  }
}
