import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { Change } from "../../../protocol/editor.js";
import { prepareDataFolder } from "../../data-folder.js";

const KEPT_CHANGES = 200;

/** `before` is missing for a new file, and `after` for a deleted one. */
export interface FileChange {
  file: string;
  before?: Buffer;
  after?: Buffer;
}

type Stored = [file: string, before: string | null, after: string | null];

/** The latest changes. Each is stored as two files: its description, and the bytes needed to undo it. */
export class History {
  private readonly folder: string;

  constructor(private readonly dataFolder: string) {
    this.folder = path.join(dataFolder, "editor-history");
  }

  /** The latest first. */
  list(): Change[] {
    const undone = new Set<string | undefined>();
    return this.ids().map((id) => {
      const change = this.read<Change>(id, "change");
      // An undo that was itself undone has no effect.
      if (undone.has(id)) return { ...change, isUndone: true };
      undone.add(change.undoes);
      return change;
    });
  }

  find(id: string): { change: Change; steps: FileChange[] } | undefined {
    const change = this.list().find(({ change }) => change === id);
    if (!change) return undefined;
    const bytes = (text: string | null) => (text === null ? undefined : Buffer.from(text, "base64"));
    const stored = this.read<Stored[]>(id, "steps");
    const steps = stored.map(([file, before, after]) => ({ file, before: bytes(before), after: bytes(after) }));
    return { change, steps };
  }

  add(summary: string, by: string, steps: readonly FileChange[], undoes?: string): Change {
    prepareDataFolder(this.dataFolder);
    mkdirSync(this.folder, { recursive: true });
    const earlier = this.ids();
    const count = `${Number.parseInt(earlier[0] ?? "0", 10) + 1}`.padStart(9, "0");
    // Processes of a cluster may share the folder.
    const id = `${count}-${randomUUID().slice(0, 8)}`;
    const change = { change: id, summary, by, time: Date.now(), files: steps.map(({ file }) => file), undoes };
    const base64 = (bytes?: Buffer) => bytes?.toString("base64");
    const stored = steps.map(({ file, before, after }) => [file, base64(before), base64(after)]);
    writeFileAtomic.sync(this.fileOf(id, "steps"), JSON.stringify(stored));
    writeFileAtomic.sync(this.fileOf(id, "change"), JSON.stringify(change));
    for (const old of earlier.slice(KEPT_CHANGES - 1)) this.remove(old);
    return change;
  }

  remove(id: string): void {
    for (const part of ["change", "steps"] as const) rmSync(this.fileOf(id, part), { force: true });
  }

  private ids(): string[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
    const ids = names.flatMap((name) => /^(.+)\.change$/.exec(name)?.[1] ?? []);
    return ids.sort().reverse();
  }

  private read<T>(id: string, part: "change" | "steps"): T {
    return JSON.parse(readFileSync(this.fileOf(id, part), "utf8"));
  }

  private fileOf(id: string, part: "change" | "steps"): string {
    return path.join(this.folder, `${id}.${part}`);
  }
}
