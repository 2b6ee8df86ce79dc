import { FileError, type Files } from "../formats/files.js";
import { existsSync, path, readFileSync, realpathSync, statSync } from "../formats/platform.js";
import { textInPieces } from "../formats/text.js";
import { Draft } from "./draft.js";

const CAUSES: Record<string, string> = {
  ENOENT: "does not exist. Check its name, letter case and folder.",
  ENOTDIR: "does not exist. Check its name, letter case and folder.",
  EACCES: "may not be read. Check its permissions.",
};

function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

/** A content folder on disk. No path or symbolic link leads out of it. */
export class Folder implements Files {
  private readonly spellings = new Map<string, string>();

  constructor(
    readonly root: string,
    /** Told of every file that is asked for, whether it exists or not, and of where a link leads. */
    private readonly onRead?: (file: string) => void,
    readonly draft = new Draft(),
  ) {}

  resolve(from: string, reference: string): string {
    const portable = reference.replaceAll("\\", "/");
    const file = path.join(portable.startsWith("/") ? this.root : path.dirname(from), portable);
    if (!isInside(this.root, file) || /^[a-z]:\//i.test(portable)) {
      throw new FileError(`"${reference}" is outside the content folder. Move the file inside and refer to it there.`);
    }
    if (/\p{Cc}/u.test(reference)) {
      throw new FileError(
        `"${reference}" holds a control character, as \\t or \\n makes one. Write / between folders.`,
      );
    }
    if (!this.spellings.has(file)) this.spellings.set(file, asSpelledOnDisk(this.root, file, this.draft));
    return this.spellings.get(file)!;
  }

  text(file: string, maxBytes: number): string {
    return [...this.pieces(file, maxBytes)].join("");
  }

  pieces(file: string, maxBytes: number): Iterable<string> {
    const real = this.realFile(file, maxBytes);
    return textInPieces(file, this.draft.bytesOf(file) ?? this.attempt(file, () => readFileSync(real)));
  }

  /** The absolute path of a plain file, with links followed. */
  realFile(file: string, maxBytes = Number.POSITIVE_INFINITY): string {
    this.onRead?.(file);
    if (this.draft.removes(file)) throw this.refusal(file, CAUSES.ENOENT!);
    if (this.draft.bytesOf(file)) return path.resolve(file);
    const real = this.attempt(file, () => realpathSync.native(file));
    const realRoot = realpathSync.native(this.root);
    this.onRead?.(path.join(this.root, path.relative(realRoot, real)));
    if (!isInside(realRoot, real)) {
      throw this.refusal(file, "is a link that leads outside the content folder. Copy the file in instead.");
    }
    if (!this.draft.mayRead(path.relative(realRoot, real)))
      throw this.refusal(file, "is hidden, or is not a content file. Name another.");
    const stats = this.attempt(file, () => statSync(real));
    if (!stats.isFile()) throw this.refusal(file, "is not a file. Name a file instead.");
    if (stats.size > maxBytes) {
      throw this.refusal(file, `is larger than the limit of ${maxBytes / 2 ** 20} MB. Split it into smaller files.`);
    }
    return real;
  }

  private attempt<T>(file: string, read: () => T): T {
    try {
      return read();
    } catch (error) {
      const code = (error as NodeJS.ErrnoException).code ?? "";
      throw this.refusal(file, CAUSES[code] ?? `cannot be read (${code}). Check its name.`);
    }
  }

  private refusal(file: string, cause: string): FileError {
    return new FileError(`"${path.relative(this.root, file)}" ${cause}`);
  }
}

const folded = (name: string) => name.normalize().toLowerCase();

/** Windows and macOS find a file in any letter case, so a world that was made there may name one in the wrong case. */
function asSpelledOnDisk(root: string, file: string, draft: Draft): string {
  if (existsSync(file) || draft.bytesOf(file)) return file;
  let found = root;
  for (const name of path.relative(root, file).split(path.sep)) {
    const alike = namesIn(found, draft).filter((other) => folded(other) === folded(name));
    if (alike.length !== 1 && !alike.includes(name)) return file;
    found = path.join(found, alike.includes(name) ? name : alike[0]!);
  }
  return found;
}

function namesIn(folder: string, draft: Draft): string[] {
  try {
    return draft.list(folder).map(({ name }) => name);
  } catch {
    // Reading the file will say why.
    return [];
  }
}
