import type { Catalog, FileKind, FileProblem, Json, KeyPath, OpenFile } from "../../server/protocol/editor.js";
import type { DraftFile } from "../../server/protocol/editor-pictures.js";

/** A file that is open, with the changes that have not been saved. Forms and pictures both edit through this. */
export interface Draft {
  readonly file: string;
  readonly kind: FileKind;
  readonly id: string;
  readonly value: Json;
  /** The value without the changes. */
  readonly savedValue: Json | undefined;
  /** The text that saving would write, as of the latest preview. */
  readonly text: string;
  readonly inherited: OpenFile["inherited"];
  readonly problems: readonly FileProblem[];
  /** The other files that have unsaved changes. */
  others(): DraftFile[];
  /** With `undefined`, it removes the key or the entry. */
  set(path: KeyPath, value: Json | undefined): void;
}

export interface ViewProps {
  draft: Draft;
  /** With the names that unsaved files add. */
  catalog: Catalog;
  /** Shows a file's form, at one field if it is given. */
  open(file: string, path?: KeyPath): void;
  /** Loads another file if need be, and draws the view again once it is there. The shell saves what is changed. */
  draftOf(file: string): Draft | undefined;
}
