import path from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { FileError } from "../../formats/files.js";
import type { Content } from "../../loading/load-content.js";
import type { FileSummary } from "../../protocol/editor.js";
import { looseKey } from "../../sim/core/vocabulary.js";
import { MAX_TEXT_BYTES } from "./disk.js";
import { listFiles } from "./listing.js";

const MAX_MATCHES = 200;
/** The game gets its turn after this long. */
const SLICE_MS = 8;

/** Finds files by id, name or text, whatever the case and separators. */
export class Search {
  private readonly texts = new Map<string, string>();

  /** A path may be a file or a folder. With none, it forgets everything. */
  forget(changed?: readonly string[]): void {
    const paths = changed?.map((each) => path.resolve(each));
    const folders = paths?.filter((each) => !this.texts.delete(each)).map((each) => each + path.sep) ?? [""];
    if (folders.length === 0) return;
    for (const file of this.texts.keys())
      if (folders.some((folder) => file.startsWith(folder))) this.texts.delete(file);
  }

  /** Matches of id and name come first. */
  async find(content: Content, text: string): Promise<FileSummary[]> {
    const wanted = looseKey(text);
    const root = path.resolve(content.folder.root) + path.sep;
    const [exact, named, others]: [FileSummary[], FileSummary[], FileSummary[]] = [[], [], []];
    let sliceEnd = performance.now() + SLICE_MS;
    for (const summary of listFiles(content)) {
      const names = [summary.id, summary.name ?? ""].map(looseKey);
      if (names.includes(wanted)) exact.push(summary);
      else if (names.some((name) => name.includes(wanted))) named.push(summary);
      else if (
        others.length < MAX_MATCHES &&
        this.textOf(content, root + summary.file.replaceAll("/", path.sep)).includes(wanted)
      )
        others.push(summary);
      if (performance.now() < sliceEnd) continue;
      await breathe();
      sliceEnd = performance.now() + SLICE_MS;
    }
    return [...exact, ...named, ...others].slice(0, MAX_MATCHES);
  }

  private textOf({ folder }: Content, file: string): string {
    try {
      if (!this.texts.has(file)) this.texts.set(file, looseKey(folder.text(file, MAX_TEXT_BYTES)));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
    }
    return this.texts.get(file) ?? "";
  }
}
