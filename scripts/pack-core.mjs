// Packs populace/core alone, as populace-core-VERSION.tgz, from what `npm run build:server` wrote.
// Usage: node scripts/pack-core.mjs [FOLDER]
import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { build } from "esbuild";
import ts from "typescript";

const SERVER = "dist/server";
const manifestOf = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
const { version, license, engines, dependencies } = manifestOf(".");
const out = mkdtempSync(path.join(tmpdir(), "populace-core-"));
const write = (file, content) => writeFileSync(path.join(out, file), content);

/** Gives the files that went in. Only zod stays out, since a game's own schemas and the types need it. */
async function bundle(entry, outfile, options) {
  const { metafile } = await build({
    ...{ entryPoints: [`${SERVER}/${entry}`], outfile: path.join(out, outfile), bundle: true, metafile: true },
    ...{ external: ["zod"], mainFields: ["module", "main"], target: "es2022", logLevel: "warning", ...options },
  });
  return Object.keys(metafile.inputs);
}

/** Copies a declaration file, and all that it leads to. */
function copyTypes(file, copied = new Set()) {
  if (copied.has(file)) return;
  copied.add(file);
  cpSync(file, path.join(out, "types", path.relative(SERVER, file)));
  for (const { fileName } of ts.preProcessFile(readFileSync(file, "utf8")).importedFiles)
    if (fileName.startsWith(".")) copyTypes(path.join(file, "..", fileName.replace(/\.js$/, ".d.ts")), copied);
}

function licenceOf(folder) {
  const { name, version, license, author } = manifestOf(folder);
  const file = readdirSync(folder).find((name) => /^licen[sc]e/i.test(name));
  const text = file ? readFileSync(`${folder}/${file}`, "utf8") : `${license}. By ${author?.name ?? author}.`;
  return `## ${name} ${version}\n\n${text.trim()}\n`;
}

const inputs = await Promise.all([
  bundle("core/index.js", "index.js", { platform: "node", format: "esm" }),
  bundle("core/index.js", "index.cjs", { platform: "node", format: "cjs" }),
]);
const bundled = new Set(inputs.flat().flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
write("THIRD-PARTY-LICENSES.md", ["# Bundled packages\n", ...[...bundled].sort().map(licenceOf)].join("\n"));
cpSync("LICENSE", path.join(out, "LICENSE"));

copyTypes(path.join(SERVER, "core/index.d.ts"));
// Both kinds of module may import the types of CommonJS, so one set serves.
write("types/package.json", JSON.stringify({ type: "commonjs" }));

const types = "./types/core/index.d.ts";
const manifest = {
  name: "populace-core",
  description: "NPCs for any tile game, on Node or in a browser: the core of Populace, without Colyseus.",
  ...{ version, license, engines, type: "module", main: "./index.cjs", types },
  exports: {
    ".": { types, import: "./index.js", require: "./index.cjs" },
    "./package.json": "./package.json",
  },
  dependencies: { zod: dependencies.zod },
};
write("package.json", JSON.stringify(manifest, null, 2));

const env = { ...process.env, npm_config_pack_destination: path.resolve(process.argv[2] ?? ".") };
execSync("npm pack --loglevel=warn", { cwd: out, env, stdio: "inherit" });
rmSync(out, { recursive: true });
