import { existsSync } from "node:fs";
import { UserError } from "../formats/user-error.js";
import { loadContent } from "../loading/load-content.js";
import { suggest } from "../loading/suggest.js";
import { looseKey } from "../sim/core/vocabulary.js";
import { contentFolder, contentFolderOf } from "./content-folder.js";
import { importAdditions, type ModuleOption } from "./module.js";

/** Loads the world of an NPC that is given as an id, or as the path of its file. */
export async function loadNpcArgument(npc: string, dir: string | undefined, options: ModuleOption) {
  const folder = contentFolder(dir ?? contentFolderOf(existsSync(npc) ? npc : "world.lpml"));
  const content = loadContent(folder, await importAdditions(options));
  const wanted = looseKey(npc.replace(/^.*[/\\]|\.(lpml|json5?)$|#\d+$/gi, ""));
  const found = [...content.npcs].find(([id]) => looseKey(id) === wanted);
  if (!found) throw new UserError(`There is no NPC "${npc}" in ${folder}. ${suggest(wanted, content.npcs.keys())}`);
  const [kind, traits] = found;
  return { content, kind, traits };
}
