import type { Position } from "./problem.js";
import { UserError } from "./user-error.js";

/** A file that cannot be read. The message gives the cause and a suggestion, ready to show to a builder. */
export class FileError extends UserError {
  constructor(
    message: string,
    /** Where the fault is in the file itself, and not in the reference to it. */
    readonly position?: Position,
  ) {
    super(message);
  }
}

/** How a reader reaches files. Its methods throw only `FileError`. */
export interface Files {
  /** The file that `reference` names when it is written in `from`. A leading `/` is the content folder. */
  resolve(from: string, reference: string): string;
  /** A file's text, as `decodeText` gives it. Files of more than `maxBytes` are refused unread. */
  text(file: string, maxBytes: number): string;
  /** The same as `textInPieces` gives it, so that a large file can be decoded in steps. */
  pieces?(file: string, maxBytes: number): Iterable<string>;
}
