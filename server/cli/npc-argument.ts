import { existsSync } from "node:fs";
import { UserError } from "../formats/user-error.js";
import { packageFile } from "../host/package-files.js";
import type { Content } from "../loading/load-content.js";
import { suggest } from "../loading/suggest.js";
import { looseKey } from "../sim/kernel/vocabulary.js";
import { contentFolderOf } from "./inspect.js";

// For the commands that take an NPC, as an id or as the path of its file.

export const contentFolderFor = (npc: string, dir: string | undefined) =>
  dir ?? contentFolderOf(existsSync(npc) ? npc : "world.lpml") ?? packageFile("content");

export function npcNamed(npc: string, { npcs }: Content, folder: string) {
  const wanted = looseKey(npc.replace(/^.*[/\\]|\.(lpml|json5?)$|#\d+$/gi, ""));
  const found = [...npcs].find(([id]) => looseKey(id) === wanted);
  if (!found) throw new UserError(`There is no NPC "${npc}" in ${folder}. ${suggest(wanted, npcs.keys())}`);
  return found;
}
