import { isUtf8 } from "node:buffer";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { formatProblem } from "../../formats/problem.js";
import { UserError } from "../../formats/user-error.js";
import { nameIn } from "../../loading/file-kinds.js";
import { type Content, loadForOwnArt } from "../../loading/load-content.js";
import { PREBUILT_VERSION, type PrebuiltContent } from "../../loading/prebuilt.js";
import { IMAGE } from "../../loading/zones/builder.js";
import { importAdditions, type ModuleOption } from "../content.js";

function stored(file: string): PrebuiltContent["files"][string] {
  const bytes = readFileSync(file);
  return isUtf8(bytes) ? bytes.toString() : { base64: bytes.toString("base64") };
}

/** It has only what the loader read, so that no save or password in the folder reaches a browser. */
function prebuild({ folder, filesAskedFor, pictures }: Content): PrebuiltContent {
  const present = [...filesAskedFor, ...pictures.values()].filter((file) =>
    statSync(file, { throwIfNoEntry: false })?.isFile(),
  );
  const names = [...new Set(present.map((file) => nameIn(folder.root, file)))].filter(
    (name) => !name.startsWith("../"),
  );
  const files = names.sort().map((name) => [name, IMAGE.test(name) ? "" : stored(path.join(folder.root, name))]);
  return { populace: PREBUILT_VERSION, files: Object.fromEntries(files) };
}

export async function build(dir: string, { out, ...options }: ModuleOption & { out: string }): Promise<void> {
  if (!/\.(json|m?[jt]s)$/.test(out)) throw new UserError(`--out must end in .json, .js or .ts, and is "${out}".`);
  const content = loadForOwnArt(dir, await importAdditions(options));
  if (content.filesAskedFor.has(path.resolve(out)))
    throw new UserError(`${out} is a file of the content itself. Name another with --out.`);
  for (const warning of content.warnings) console.error(formatProblem(warning));
  const prebuilt = prebuild(content);
  const json = JSON.stringify(prebuilt, null, 1);
  mkdirSync(path.dirname(out), { recursive: true });
  writeFileSync(out, out.endsWith(".json") ? `${json}\n` : `export default ${json};\n`);
  console.log(`Wrote ${out}, with ${Object.keys(prebuilt.files).length} files.`);
}
