import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { UserError } from "../formats/user-error.js";
import type { Identify } from "../host/http/sign-in.js";
import { packageFile } from "../host/package-files.js";
import type { NpcInCode } from "../loading/define-npc.js";
import type { Additions } from "../loading/load-content.js";
import { featuresWith } from "../sim/content.js";
import type { Feature } from "../sim/core/feature.js";
import type { Responder } from "../sim/features/chat/questions.js";
import { Grammar } from "../sim/features/scripts/grammar.js";
import type { AnyWord } from "../sim/features/scripts/word.js";

/** The demo, unless a folder is given. */
export const contentFolder = (dir: string | undefined) => dir ?? packageFile("content");

/** The nearest folder above a file that has a world file. */
export function contentFolderOf(file: string): string | undefined {
  for (let dir = path.dirname(file); ; dir = path.join(dir, "..")) {
    if (["lpml", "json5", "json"].some((extension) => existsSync(path.join(dir, `world.${extension}`)))) return dir;
    if (path.resolve(dir) === path.resolve(dir, "..")) return undefined;
  }
}

export interface ModuleOption {
  module?: string;
}

const has = (key: string) => (value: unknown) => typeof value === "object" && value !== null && key in value;

/** The features, words, NPCs and responders that a module exports, alone or in lists. Only the operator names it: content never runs as code. */
export async function importAdditions({ module: file }: ModuleOption): Promise<Additions & { identify?: Identify }> {
  if (file === undefined) return {};
  try {
    const { identify, ...rest } = await import(pathToFileURL(path.resolve(file)).href);
    const exported = [...new Set(Object.values(rest).flat())];
    const features = exported.filter(has("install")) as Feature[];
    const inFeatures = new Set<unknown>(features.flatMap(({ words = [] }) => words));
    const words = exported.filter(has("sentence")).filter((word) => !inFeatures.has(word)) as AnyWord[];
    const npcs = exported.filter(has("keys")).filter(has("id")) as NpcInCode[];
    const responders = exported.filter(has("respond")) as Responder[];
    if (features.length + words.length + npcs.length + responders.length === 0 && !identify)
      throw new Error("It exports no feature, word, NPC or responder, and no `identify`.");
    new Grammar(featuresWith(features), words);
    return { features, words, npcs, responders, identify };
  } catch (error) {
    throw new UserError(`Cannot use the module ${file}: ${(error as Error).message}`);
  }
}
