import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { UserError } from "../../formats/user-error.js";
import { packageFile } from "../../host/package-files.js";
import { DATA_FOLDER } from "../../host/settings.js";
import { fileKinds } from "../../loading/file-kinds.js";
import { jsonSchemas } from "../../loading/json-schemas.js";
import { builtInFeatures, featuresWith } from "../../sim/content.js";
import { Grammar } from "../../sim/features/scripts/grammar.js";
import { importAdditions, type ModuleOption } from "../content.js";

export async function init(dir: string): Promise<void> {
  const starter = packageFile("starter");
  // If the starter itself was ever served, its data folder holds a save and a password.
  const names = readdirSync(starter).filter((name) => name !== DATA_FOLDER);
  const taken = names.filter((name) => existsSync(path.join(dir, name)));
  if (taken.length > 0) {
    throw new UserError(`${dir} already has ${taken.join(", ")}. Nothing was written. Name a new or empty folder.`);
  }
  for (const name of names) cpSync(path.join(starter, name), path.join(dir, name), { recursive: true, force: false });
  await setUpVsCode(dir);
  const folder = /^[\w./\\:-]+$/.test(dir) ? dir : `"${dir}"`;
  console.log(`Wrote a small world to ${dir}: a farm, a farmer who talks, and rats that fight.

  npx populace serve ${folder}    Play it. The first start also prints a link to the editor.
  npx populace check ${folder}    List any mistakes in its files.

While it runs, change a line of ${path.join(dir, "npcs", "farmer.lpml")} and save: the game takes it at once.
The guide is ${packageFile("docs/building.md")}`);
}

const writeJson = (file: string, value: unknown) => writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);

export async function writeSchemas(dir: string, options: ModuleOption): Promise<void> {
  const { features, words } = await importAdditions(options);
  mkdirSync(dir, { recursive: true });
  for (const [kind, schema] of Object.entries(jsonSchemas(new Grammar(featuresWith(features), words))))
    writeJson(path.join(dir, `${kind}.schema.json`), schema);
}

/** Has VS Code check and complete a world's files. Settings that are there already are left alone. */
async function setUpVsCode(dir: string): Promise<void> {
  await writeSchemas(path.join(dir, ".vscode/schemas"), {});
  const schemas = Object.entries(fileKinds(builtInFeatures)).map(([kind, { path: pattern }]) => {
    const glob = pattern.replace(/ID$/, "**/*").replace("ID", "*");
    return { fileMatch: [`${glob}.lpml`, `${glob}.json`, "!_*"], url: `./.vscode/schemas/${kind}.schema.json` };
  });
  const settings = { "files.associations": { "*.lpml": "jsonc" }, "json.schemas": schemas };
  const isTaken = existsSync(path.join(dir, ".vscode/settings.json"));
  writeJson(path.join(dir, ".vscode", isTaken ? "settings.populace.json" : "settings.json"), settings);
  if (isTaken) console.log("Add .vscode/settings.populace.json to your own settings, for VS Code to check the files.");
}
