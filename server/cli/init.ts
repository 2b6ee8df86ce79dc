import { cpSync, existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { UserError } from "../formats/user-error.js";
import { packageFile } from "../host/package-files.js";
import { DATA_FOLDER } from "../host/settings.js";
import { setUpVsCode } from "./schemas.js";

export async function init(dir: string): Promise<void> {
  const starter = packageFile("starter");
  // Whoever has served the starter itself has left a save and a password in it.
  const names = readdirSync(starter).filter((name) => name !== DATA_FOLDER);
  const taken = names.filter((name) => existsSync(path.join(dir, name)));
  if (taken.length > 0) {
    throw new UserError(`${dir} already has ${taken.join(", ")}. Nothing was written. Name a new or empty folder.`);
  }
  for (const name of names) cpSync(path.join(starter, name), path.join(dir, name), { recursive: true, force: false });
  await setUpVsCode(dir);
  console.log(nextSteps(dir));
}

function nextSteps(dir: string): string {
  const folder = /^[\w./\\:-]+$/.test(dir) ? dir : `"${dir}"`;
  return `Wrote a small world to ${dir}: a farm, a farmer who talks, and rats that fight.

  npx populace serve ${folder}    Play it. The first start also prints a link to the editor.
  npx populace check ${folder}    List any mistakes in its files.

While it runs, change a line of ${path.join(dir, "npcs", "farmer.lpml")} and save: the game takes it at once.
The guide is ${packageFile("docs/building.md")}`;
}
