import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { createNpcs } from "../../server/core/index.js";
import { chromiumPath, launchChromium } from "../browser/chromium.js";
import { play } from "../fixtures/core-game.js";
import { zstdFrame } from "../formats/support.js";
import { needs } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";
import { DEMO, tiledMap, worldFolder } from "../support/worlds.js";
import { attempt, INSTALL_MS, manifest, run, write } from "./installs.js";

/** A wall in each compression, and a chat that is not in UTF-8. */
function packedWorld() {
  const map = tiledMap(Array(4).fill("......"));
  const packers = { zlib: deflateSync, gzip: gzipSync, zstd: (bytes) => zstdFrame([0x20, 96], [[0, 96, bytes]]) };
  map.layers = Object.entries(packers).map(([compression, pack], row) => {
    const bytes = Buffer.alloc(96).fill(1, row * 24 + 8, row * 24 + 9);
    return { ...map.layers[0], encoding: "base64", compression, data: pack(bytes).toString("base64") };
  });
  const category = "<category><pattern>*</pattern><template>Déjà vu.</template></category>";
  return worldFolder({
    npcs: { hen: { personality: "french", randomMovement: { maxTiles: 4, minDelay: 500, maxDelay: 900 } } },
    spawns: [{ npc: "hen", area: [0, 0, 6, 4], count: 3 }],
    files: {
      "zones/here/map.tmj": map,
      "personalities/french.aiml": Buffer.from(
        `<?xml version="1.0" encoding="ISO-8859-1"?><aiml>${category}</aiml>`,
        "latin1",
      ),
    },
  });
}

const GAME = `
import { createNpcs } from "populace-core";
import { play } from "./core-game.js";
import demo from "./demo.js";
import packed from "./packed.js";
export const logs = () => play(createNpcs, [[demo, "town"], [demo, "forest"], [packed]]);
export const fromFolder = () => createNpcs({ content: "world" });
`;

const FILES = {
  "core-game.js": readFileSync("test/fixtures/core-game.js", "utf8"),
  "game.js": GAME,
  "server.js": 'import { logs } from "./game.js"; console.log(JSON.stringify(logs()));',
  "page.js": 'import { logs, fromFolder } from "./game.js"; Object.assign(globalThis, { logs, fromFolder });',
};

describe("populace-core, installed alone", function () {
  this.timeout(INSTALL_MS);
  const root = tempFolder({ ...FILES, "package.json": { name: "my-game", private: true, type: "module" } });
  let expected;

  before(async () => {
    await run(".", "node", "scripts/pack-core.mjs", root);
    await run(root, "npm", "install", `./populace-core-${manifest.version}.tgz`);
    const packed = packedWorld();
    await run(root, "npx", "populace-core", "build", DEMO, "--out", "demo.js");
    await run(root, "npx", "populace-core", "build", packed, "--out", "packed.js");
    expected = play(createNpcs, [[DEMO, "town"], [DEMO, "forest"], [packed]]);
    assert.match(expected.join(), /Cluck.*"attack".*Déjà vu/);
  });

  it("is at most 15 packages, none of which has a peer", async () => {
    const [, ...installed] = JSON.parse(await run(root, "npm", "query", "*"));
    assert.ok(installed.length <= 15);
    assert.deepEqual(
      installed.flatMap(({ peerDependencies = {} }) => Object.keys(peerDependencies)),
      [],
    );
  });

  it("has the licence of each package that is bundled in it", () => {
    const read = (file) => readFileSync(`${root}/node_modules/populace-core/${file}`, "utf8");
    const bundled = [
      ...(read("index.cjs") + read("browser.js")).matchAll(/^\/\/ .*node_modules\/((@[^/]+\/)?[^/]+)/gm),
    ];
    const licensed = [...read("THIRD-PARTY-LICENSES.md").matchAll(/^## (\S+) \d/gm)];
    const names = (matches) => [...new Set(matches.map(([, name]) => name))].sort();
    assert.ok(bundled.length > 0);
    assert.deepEqual(names(licensed), names(bundled));
  });

  it("gives the same events from prebuilt content as the folder does", async () => {
    assert.deepEqual(JSON.parse(await run(root, "node", "server.js")), expected);
  });

  it("can be required, and then loads a folder", async () => {
    const game = `console.log(require("populace-core").createNpcs({ content: process.argv[1] }).get("grumble#1").kind)`;
    assert.equal(await run(root, "node", "--no-experimental-require-module", "-e", game, DEMO), "grumble\n");
  });

  it("has strict types for both kinds of module, with none of Node's", async () => {
    const game = `import { createNpcs } from "populace-core";
      // @ts-expect-error
      createNpcs({ content: "world" }).on("died", ({ killer }) => killer);`;
    write(root, { "typed.mts": game, "typed.cts": game });
    const tsc = [`${process.cwd()}/node_modules/typescript/bin/tsc`, "--noEmit", "--strict", "--module", "node16"];
    assert.deepEqual(await attempt(root, "node", ...tsc, "typed.mts", "typed.cts"), {
      status: 0,
      stdout: "",
      stderr: "",
    });
  });

  const withEsbuild = async (entry, options) => {
    const { outputFiles, warnings } = await esbuild.build({
      entryPoints: [`${root}/${entry}`],
      bundle: true,
      write: false,
      ...options,
    });
    assert.deepEqual(warnings, []);
    return outputFiles[0].text;
  };
  const withVite = async (build, ssr) => {
    const { output } = await vite.build({
      root,
      configFile: false,
      logLevel: "error",
      ssr,
      build: { ...build, write: false },
    });
    assert.doesNotMatch(output[0].moduleIds.join(), /browser-external/);
    return output[0].code;
  };

  for (const [name, file, bundle] of [
    ["esbuild as CommonJS", "out.cjs", () => withEsbuild("server.js", { platform: "node" })],
    ["esbuild as an ES module", "out.mjs", () => withEsbuild("server.js", { platform: "node", format: "esm" })],
    ["Vite", "out.mjs", () => withVite({ ssr: "server.js" }, { noExternal: true })],
  ]) {
    it(`runs on Node, bundled by ${name}`, async () => {
      assert.deepEqual(JSON.parse(await run(tempFolder({ [file]: await bundle() }), "node", file)), expected);
    });
  }

  describe("in Chromium", () => {
    needs("Chromium", chromiumPath, "On Debian: apt install chromium-headless-shell. Or set CHROMIUM to its path.");
    let browser;
    before(async () => {
      browser = chromiumPath && (await launchChromium());
    });
    after(() => browser?.close());

    const alias = { "populace-core": `${process.cwd()}/dist/server/core/index.js` };
    for (const [name, bundle] of [
      ["esbuild", () => withEsbuild("page.js")],
      ["Vite", () => withVite({ rolldownOptions: { input: `${root}/page.js` } })],
      ["esbuild from populace/core", () => withEsbuild("page.js", { alias })],
    ]) {
      it(`gives the same events as on Node in a page and in a worker, bundled by ${name}`, async () => {
        const code = await bundle();
        const page = await browser.newPage();
        await page.addScriptTag({ content: code });
        assert.deepEqual(await page.evaluate("logs()"), expected);
        await assert.rejects(page.evaluate("fromFolder()"), /A browser cannot read the folder "world".*populace build/);
        const inWorker = (source) =>
          new Promise((resolve, reject) => {
            const worker = new Worker(URL.createObjectURL(new Blob([source, ";postMessage(globalThis.logs())"])));
            worker.addEventListener("message", ({ data }) => resolve(data));
            worker.addEventListener("error", ({ message }) => reject(new Error(message)));
          });
        assert.deepEqual(await page.evaluate(inWorker, code), expected);
      });
    }
  });
});
