// What a game's own code sees of content. These are the engine's own functions, with narrower types.
import type { Problem } from "../formats/problem.js";
import * as inCode from "../loading/define-content.js";
import type { NpcInCode } from "../loading/define-npc.js";
import * as folders from "../loading/load-content.js";
import type { PrebuiltContent } from "../loading/prebuilt.js";
import type { Defined } from "../sim/api/define.js";
import type { AnyWord } from "../sim/api/types.js";
import type { Definitions } from "../sim/core/definitions.js";
import type { WellSpelt } from "./spelling.js";

export type { PrebuiltContent };

/** What a game adds in code. */
export interface Additions {
  features?: readonly Defined<"feature">[];
  npcs?: readonly NpcInCode[];
  words?: readonly AnyWord[];
  responders?: folders.Additions["responders"];
}

/** A world's content, checked and linked. Each map is keyed by id. */
export interface Content extends Readonly<Pick<Definitions, "world" | "npcs" | "items" | "tables" | "responders">> {
  readonly warnings: readonly Problem[];
  /** Loads it again, reading only the `changed` files and folders if they are given. It throws as `loadContent` does. */
  reload(changed?: readonly string[]): Content;
}

/** A world of one zone, with no files. It has the keys of a zone's file, and what each folder would hold by id. */
export interface ContentInCode
  extends Omit<inCode.ContentInCode, "features" | "words">,
    Pick<Additions, "features" | "words"> {}

/** Reads a content folder, or a prebuilt one. If it has errors, throws a `ContentError` that lists every problem. */
export const loadContent = folders.loadContent as (source: string | PrebuiltContent, additions?: Additions) => Content;

/** Checks and links content that is written in code, and throws as `loadContent` does. A misspelt word or kind of NPC does not compile. */
export const defineContent = inCode.defineContent as unknown as <const Given extends ContentInCode>(
  content: WellSpelt<Given, ContentInCode>,
) => Content;
