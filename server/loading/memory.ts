import path from "node:path";
import type { Problem } from "../formats/problem.js";
import type { Kind } from "../sim/kernel/vocabulary.js";

/** One piece of loading, and all that it depended on. */
export interface Recollection {
  inputs: readonly unknown[];
  value: unknown;
  warnings: Problem[];
  /** Absolute paths. */
  files: Set<string>;
  references: Map<string, { kinds: readonly Kind[]; written: string; id: string }>;
}

/** What earlier loads of a folder worked out. A reload then reads only what changed, and the rest keeps its identity. */
export class Memory {
  /** The absolute path of every file that was ever asked for, even by work that failed. */
  readonly asked = new Set<string>();
  private entries = new Map<string, Recollection>();
  private used = new Set<string>();

  /** One that knows the same, and can learn and forget without changing this one. */
  fork(): Memory {
    const fork = new Memory();
    fork.entries = new Map(this.entries);
    return fork;
  }

  /** A path may be a file or a folder. */
  forget(changed: readonly string[]): void {
    const paths = new Set(changed.map((each) => path.resolve(each)));
    const isChanged = (file: string): boolean =>
      paths.has(file) || (path.dirname(file) !== file && isChanged(path.dirname(file)));
    for (const [key, { files }] of this.entries) if ([...files].some(isChanged)) this.entries.delete(key);
  }

  recall(key: string, inputs: readonly unknown[]): Recollection | undefined {
    this.used.add(key);
    const entry = this.entries.get(key);
    return entry?.inputs.length === inputs.length && inputs.every((input, index) => input === entry.inputs[index])
      ? entry
      : undefined;
  }

  keep(key: string, entry: Recollection): void {
    this.entries.set(key, entry);
  }

  /** Lets go of whatever the latest load did not ask for. */
  sweep(): void {
    for (const key of this.entries.keys()) if (!this.used.has(key)) this.entries.delete(key);
    this.used = new Set();
  }
}
