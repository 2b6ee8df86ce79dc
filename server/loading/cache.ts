import type { z } from "zod";
import { path } from "../formats/platform.js";
import type { Problem } from "../formats/problem.js";
import { mapInSteps, type Steps } from "../formats/steps.js";
import type { Kind } from "../sim/core/vocabulary.js";
import type { ReadScript } from "../sim/features/scripts/checks.js";

export interface Reference {
  kinds: readonly Kind[];
  written: string;
  id: string;
}

/** One piece of loading, and all that it depended on. */
interface Entry {
  inputs: readonly unknown[];
  value: unknown;
  warnings: readonly Problem[];
  clauses: readonly ReadScript[];
  references: readonly Reference[];
  /** Absolute paths. */
  files: readonly string[];
}

/** The results of earlier loads of a folder. A reload then reads only what changed, and the rest keeps its identity. */
export class LoadCache {
  /** The absolute path of every file that was ever asked for, even by work that failed. */
  readonly asked = new Set<string>();
  /** The schema that each kind of file was last read with. */
  readonly schemas: Map<Kind, z.ZodType>;
  /** An empty entry hides that of the original. */
  private readonly entries = new Map<string, (Entry & { usedIn: number }) | undefined>();
  private sweeps = 0;

  constructor(private readonly original?: LoadCache) {
    this.schemas = original?.schemas ?? new Map();
  }

  /** A copy that can be changed without changing this one. It must not outlast the next load. */
  fork(): LoadCache {
    return new LoadCache(this);
  }

  /** A path may be a file or a folder. */
  *forget(changed: readonly string[]): Steps {
    const paths = new Set(yield* mapInSteps(changed, (each) => path.resolve(each)));
    const folders = new Map<string, boolean>();
    const isChanged = (file: string): boolean => {
      const folder = path.dirname(file);
      if (!folders.has(folder)) folders.set(folder, folder !== file && isChanged(folder));
      return paths.has(file) || folders.get(folder)!;
    };
    for (const [key, entry] of (this.original ?? this).entries) {
      if (!entry?.files.length) continue;
      if (entry.files.some(isChanged)) this.entries.set(key, undefined);
      yield;
    }
  }

  get(key: string, inputs: readonly unknown[]): Entry | undefined {
    const { entries } = this.original && !this.entries.has(key) ? this.original : this;
    const entry = entries.get(key);
    if (entry && !this.original) entry.usedIn = this.sweeps;
    return entry?.inputs.length === inputs.length && inputs.every((input, index) => input === entry.inputs[index])
      ? entry
      : undefined;
  }

  set(key: string, entry: Entry): void {
    this.entries.set(key, Object.assign(entry, { usedIn: this.sweeps }));
  }

  /** Drops the entries that the latest load did not use. */
  sweep(): void {
    this.entries.forEach((entry, key) => {
      if (entry?.usedIn !== this.sweeps) this.entries.delete(key);
    });
    this.sweeps++;
  }
}
