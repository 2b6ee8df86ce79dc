// The editor's requests and replies about content files. Every route is under `/api/editor`.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Keys in camel case, and indexes. */
export type KeyPath = (string | number)[];

export type FileKind =
  | "world"
  | "zone"
  | "npc"
  | "race"
  | "class"
  | "ability"
  | "personality"
  | "item"
  | "table"
  | "dialog"
  | "faction"
  | "quest";

/** The reply to `POST /sign-in { name, password }` or `{ key }`. `GET /me` gives all but the token. `POST /sign-out` ends it. */
export interface EditorSession {
  /** Sent with every other request, as `Authorization: Bearer TOKEN`. */
  token: string;
  name: string;
  role: "builder" | "operator";
}

/** `GET /owner`: the world and the account that a page's unsaved changes belong to. */
export interface DraftOwner {
  id: string;
  /** The name of the content folder. */
  world: string;
  builder: string;
}

/** A page sends its owner's id in this header. If that is no longer the one, files are refused with status 412. */
export const OWNER_HEADER = "Populace-Draft-Owner";

export interface FileSummary {
  /** From the content folder, with `/`. */
  file: string;
  /** `aiml` has only a text view. */
  kind: FileKind | "aiml";
  id: string;
  name?: string;
}

/** `GET /catalog`: everything that a content file can refer to. */
export interface Catalog {
  files: FileSummary[];
  pictures: string[];
  /** Ids that need no file, such as the race `human`, by the plural that a schema's `refersTo` uses. */
  builtIn: Record<string, string[]>;
  zones: Record<string, { places: string[]; doors: string[] }>;
  /** The files beside each zone's own that may be its map. */
  maps: string[];
  /** The `variables`, `signals`, `verbs`, `stages`, `activities` and `damage types` that the saved files use. */
  coined: Record<string, string[]>;
  /** Present while errors keep the game on older content than the folder has. These are the first of them. */
  heldBack?: FileProblem[];
}

export interface Word {
  kind: "trigger" | "condition" | "action";
  name: string;
  sentence: string;
  /** The JSON Schema of its value. */
  args: Json;
  owners?: string[];
  performer?: string;
  target?: string;
  hasCause?: boolean;
  canPrevent?: boolean;
  /** Whether a trigger may be given no value. */
  isOptional?: boolean;
  /** Whether a condition takes `of`. */
  isAboutSomeone?: boolean;
}

/** `GET /schemas`. Keys are in camel case, and keep the marks `refersTo`, `or`, `mentions` and `holds`. */
export interface Schemas {
  files: Record<FileKind, Json>;
  /** Of `as`, `target` and `of`. */
  target: Json;
  words: Word[];
}

export interface FileProblem {
  file: string;
  line: number;
  column: number;
  severity: "error" | "warning";
  message: string;
  /** The field that it is about, if it is in the file that was asked about. */
  path?: KeyPath;
}

/** `GET /file?file=`, and the reply to a save. */
export interface OpenFile extends FileSummary {
  text: string;
  /** Identifies this text of the file. */
  version: string;
  /** What the file says, with keys and words in camel case and no defaults. Absent if the text does not parse. */
  value?: Json;
  /** Top-level keys that its types give it, and which type gives each. */
  inherited: Record<string, { value: Json; from: string }>;
  problems: FileProblem[];
  /** The file is written, but the game has not loaded it. */
  isWaiting?: true;
}

export interface Preview extends OpenFile {
  /** As in the catalog, with those of the drafts. */
  coined?: Catalog["coined"];
}

/**
 * `POST /preview` replies with a `Preview`, and writes nothing. `POST /save` writes it, and `POST /save-all { edits }`
 * writes several as one change. Each may be sent the builder's other `drafts: Edit[]`, which it checks against.
 * With `value`, the server changes as little of `text` as will make it say that.
 */
export interface Edit {
  file: string;
  /** Of the text that the edit began from. Absent for a new file. */
  version?: string;
  text: string;
  /** The text that the edit began from, if that is not `text`. It is needed to merge. */
  base?: string;
  value?: Json;
}

/** Lines that merged cleanly, or lines that both edits changed. */
export type MergeRegion = string | { mine: string; theirs: string };

/** With status 409, someone else came first. Status 422 has `problems`. Nothing was written. Other refusals are plain text. */
export interface EditRefused {
  message: string;
  /** Which file of the save was refused. */
  file?: string;
  problems?: FileProblem[];
  /** The drafts that must be saved with it. */
  needs?: string[];
  /** The file as it is now, and both edits in one text. */
  conflict?: { theirs: OpenFile; regions: MergeRegion[] };
  /** It has been renamed or deleted. */
  isGone?: true;
}

/** `POST /create-zone` makes a zone with an empty map, and replies with a `Change`. Any other file is made by a save. */
export interface NewZone {
  id: string;
  width?: number;
  height?: number;
}

/** `GET /uses?file=`. */
export interface Use {
  file: string;
  line: number;
  path: KeyPath;
}

/**
 * The reply to `POST /rename { file, id }`, `/duplicate { file, id }`, `/delete { file }` and `/undo { change }`.
 * `GET /history` lists them, with saves, the latest first. `GET /search?text=` gives the `FileSummary` of each match.
 */
export interface Change {
  change: string;
  summary: string;
  by: string;
  time: number;
  /** The first is the one to open next, unless it was deleted. */
  files: string[];
  /** The change that this one undid. */
  undoes?: string;
  isUndone?: true;
}
