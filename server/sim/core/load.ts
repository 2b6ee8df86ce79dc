import type { z } from "zod";
import type { Definitions, Schemas, WorldSettings, ZoneDefinition } from "./definitions.js";
import type { Steps } from "./steps.js";
import type { InlineScript, Kind } from "./vocabulary.js";

/** The keys and indexes that lead to a value inside a file. */
export type Path = readonly (string | number)[];

export interface Position {
  file: string;
  line: number;
  column: number;
}

/** A value that names something which only the whole world can confirm, such as a place. */
export interface Mention {
  kind: string;
  value: unknown;
  at(): Position;
}

/** A file that has been checked against its schema. */
export interface Checked<T> {
  value: T;
  /** The top-level keys that the file sets, including any that were wrong and took their defaults. */
  keys: string[];
  /** Whether `value` is all that the file says. */
  isWhole: boolean;
  mentions: Mention[];
  at(path: Path, part?: "key" | "value"): Position;
}

/** An NPC's own keys, without those that it inherits. */
export type NpcFile = Checked<z.output<Schemas["npcFile"]>>;

/** What a feature's `load` and `check` are given. Files that could not be read are left out of it. */
export interface Load {
  /** In `load`, it has no scripts yet, and nothing of later features. */
  readonly content: Definitions;
  /** Without it, the content has the default settings. */
  readonly worldFile?: Checked<WorldSettings>;
  readonly npcFiles: ReadonlyMap<string, NpcFile>;
  /** NPC files that have no name, and so can only be inherited from. */
  readonly typesOnly: ReadonlySet<string>;
  /** With all their spawns, including those that a feature takes over. */
  readonly zones: Definitions["zones"];
  /** Whether the world's file was read, and every zone with no error. */
  readonly areZonesSound: boolean;
  readonly catalog: {
    entries(kind: Kind): { id: string }[];
    resolve(kinds: readonly Kind[], reference: string): string | undefined;
    explainUnknown(kinds: readonly Kind[], reference: string): string;
  };
  report(at: Position, message: string, severity?: "warning"): undefined;
  errorCount(): number;
  /** A sentence that offers the known word closest to `wrong`, or lists a few, or else is `otherwise`. */
  suggest(wrong: string, known: Iterable<string>, otherwise?: string): string;
  /** The files of a folder, by id. */
  read<Schema extends z.ZodType>(kind: Kind, schema: Schema): ReadonlyMap<string, Checked<z.output<Schema>>>;
  /** Reads `raw`, which is at `path`: actions if its key is `do`, or else conditions. `hasCause` is whether someone sets it off. */
  readClause(file: Checked<unknown>, path: Path, raw: unknown, hasCause?: boolean): InlineScript | undefined;
  /** Has the variables in a file's texts checked with those of scripts. */
  checkTexts(file: Checked<unknown>): void;
  /** Every zone that has `place` or `zone/place`, with an open tile in it. */
  findPlace(where: string, complain: (message: string) => void): { zones: ZoneDefinition[]; key: string; name: string };
  /** Gives what `work` gave in an earlier load, if its inputs and files are the same. Calls do not nest. */
  remember<T>(key: string, inputs: readonly unknown[], work: () => T): T;
  rememberSteps<T>(key: string, inputs: readonly unknown[], work: () => Steps<T>): Steps<T>;
}
