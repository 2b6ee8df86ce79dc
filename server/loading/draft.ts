import { existsSync, path, readdirSync } from "../formats/platform.js";
import { addTo } from "../sim/core/lists.js";

export interface Listed {
  name: string;
  isFile(): boolean;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

/** The folder of content that is in code or prebuilt, all of which is a draft. */
export const OFF_DISK = path.resolve("/<code>");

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
  private readonly files = new Map<string, Uint8Array | undefined>();
  /** The files at any depth under each folder, since a whole world may be a draft. */
  private readonly byFolder = new Map<string, string[]>();

  constructor(files: Iterable<readonly [string, Uint8Array | undefined]> = []) {
    for (const [file, bytes] of files) this.set(file, bytes);
  }

  set(given: string, bytes: Uint8Array | undefined): void {
    const file = path.resolve(given);
    if (!this.files.has(file))
      for (let inner = file; path.dirname(inner) !== inner; inner = path.dirname(inner))
        addTo(this.byFolder, path.dirname(inner), file);
    this.files.set(file, bytes);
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
    const absolute = path.resolve(folder);
    const inside = this.byFolder.get(absolute) ?? [];
    const onDisk = inside.length > 0 && !existsSync(folder) ? [] : readdirSync(folder, { withFileTypes: true });
    if (inside.length === 0) return onDisk;
    const entries = new Map<string, Listed>(onDisk.map((entry) => [entry.name, entry]));
    // `path.relative` is slow for thousands of files.
    const prefix = path.join(absolute, path.sep);
    for (const file of inside) {
      const bytes = this.files.get(file);
      const [name = "", ...deeper] = file.slice(prefix.length).split(path.sep);
      if (bytes && !entries.has(name)) entries.set(name, listed(name, deeper.length === 0));
      else if (!bytes && deeper.length === 0) entries.delete(name);
    }
    return [...entries.values()];
  }
}
