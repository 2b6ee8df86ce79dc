// Packs populace/core alone, as populace-core-VERSION.tgz, from what `npm run build:server` wrote.
// Usage: node scripts/pack-core.mjs [FOLDER]
import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { build } from "esbuild";
import ts from "typescript";

const SERVER = "dist/server";
const ENCODING = "@exodus/bytes/encoding";
const manifestOf = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
const { version, license, engines, dependencies } = manifestOf(".");
const out = mkdtempSync(path.join(tmpdir(), "populace-core-"));
const write = (file, content) => writeFileSync(path.join(out, file), content);

/** A game's own schemas and the types need zod. Commander cannot be made an ES module, and saxes ships no licence. */
const external = ["zod", "commander", "saxes"];

/** Gives the files that went in. */
async function bundle(entryPoints, options) {
  const { metafile } = await build({
    ...{ entryPoints, outdir: out, bundle: true, external, metafile: true, logLevel: "warning" },
    ...{ platform: "node", format: "esm", target: "es2022", ...options },
  });
  return Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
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
  const { name, version } = manifestOf(folder);
  const read = (pattern) => {
    const file = readdirSync(folder).find((each) => pattern.test(each));
    return file && readFileSync(`${folder}/${file}`, "utf8");
  };
  const text = read(/^licen[sc]e/i) ?? read(/^readme/i)?.split(/^License\n-+$/m)[1];
  if (!text) throw new Error(`${name} has no licence text to pass on. Leave it out of the bundle.`);
  return `## ${name} ${version}\n\n${text.trim()}\n`;
}

const index = `${SERVER}/core/index.js`;
const inputs = await Promise.all([
  bundle({ index, cli: `${SERVER}/cli/core-main.js` }, { splitting: true }),
  bundle({ index }, { format: "cjs", outExtension: { ".js": ".cjs" } }),
  // A browser has the tables of text encodings already.
  bundle({ browser: index }, { platform: "browser", alias: { [`${ENCODING}.js`]: `${ENCODING}-browser.js` } }),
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
    ".": { types, browser: "./browser.js", import: "./index.js", require: "./index.cjs" },
    "./package.json": "./package.json",
  },
  bin: { "populace-core": "cli.js" },
  dependencies: Object.fromEntries(external.map((name) => [name, dependencies[name]])),
};
write("package.json", JSON.stringify(manifest, null, 2));

const env = { ...process.env, npm_config_pack_destination: path.resolve(process.argv[2] ?? ".") };
execSync("npm pack --loglevel=warn", { cwd: out, env, stdio: "inherit" });
rmSync(out, { recursive: true });
