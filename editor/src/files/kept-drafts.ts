import type { DraftOwner, OpenFile } from "../../../server/protocol/editor.js";
import type { Changes } from "./working-copy.js";

const PREFIX = "populace-editor-draft:";

export interface KeptDraft {
  saved: OpenFile;
  changes: Changes;
  /** Earlier versions of the editor did not record it. */
  owner?: DraftOwner;
}

/** One that may be this builder's, but is not known to be of this world. */
export type StrayDraft = KeptDraft & { key: string };

const keysWith = (prefix: string) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));

/** The unsaved changes of one account in one world. They are kept in the browser, a key for each file, for all tabs. */
export class KeptDrafts {
  private readonly prefix: string;
  /** What this tab last read or wrote for each file. It writes only what it has changed itself. */
  private readonly known = new Map<string, string>();

  constructor(private readonly owner: DraftOwner) {
    this.prefix = `${PREFIX}${owner.id}:`;
  }

  /** Returns `false` if the browser has no room for it. */
  keep({ saved, changes }: KeptDraft): boolean {
    const text = JSON.stringify({ saved, changes, owner: this.owner });
    if (text === this.known.get(saved.file)) return true;
    try {
      localStorage.setItem(this.prefix + saved.file, text);
    } catch {
      return false;
    }
    this.known.set(saved.file, text);
    return true;
  }

  /** A draft that another tab has changed since is left alone. */
  forget(file: string): void {
    if (localStorage.getItem(this.prefix + file) === this.known.get(file)) localStorage.removeItem(this.prefix + file);
    this.known.delete(file);
  }

  /** The drafts that this tab has not seen yet. There is none for a file that another tab has saved or discarded. */
  news(): [file: string, draft: KeptDraft | undefined][] {
    const files = new Set([...this.known.keys(), ...keysWith(this.prefix).map((key) => key.slice(this.prefix.length))]);
    return [...files].flatMap((file): [string, KeptDraft | undefined][] => {
      const text = localStorage.getItem(this.prefix + file) ?? undefined;
      if (text === this.known.get(file)) return [];
      if (text) this.known.set(file, text);
      else this.known.delete(file);
      return [[file, text && JSON.parse(text)]];
    });
  }

  strays(): StrayDraft[] {
    return keysWith(PREFIX)
      .filter((key) => !key.startsWith(this.prefix))
      .map((key): StrayDraft => ({ ...JSON.parse(localStorage.getItem(key)!), key }))
      .filter(({ owner }) => !owner || owner.builder === this.owner.builder);
  }
}
