import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileKinds } from "../loading/file-kinds.js";
import { jsonSchemas } from "../loading/json-schemas.js";
import { builtInFeatures, featuresWith } from "../sim/content.js";
import { Grammar } from "../sim/features/scripts/grammar.js";
import { importAdditions, type ModuleOption } from "./module.js";

const writeJson = (file: string, value: unknown) => writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);

export async function writeSchemas(dir: string, options: ModuleOption): Promise<void> {
  const { features, words } = await importAdditions(options);
  mkdirSync(dir, { recursive: true });
  for (const [kind, schema] of Object.entries(jsonSchemas(new Grammar(featuresWith(features), words))))
    writeJson(path.join(dir, `${kind}.schema.json`), schema);
}

/** Has VS Code check and complete a world's files. Settings that are there already are left alone. */
export async function setUpVsCode(dir: string): Promise<void> {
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
