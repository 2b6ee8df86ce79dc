// These use the built package, as a game does.
import assert from "node:assert/strict";
import { build } from "esbuild";
import { runProgram } from "../support/cleanup.js";
import { tempFolder } from "../support/temp-folder.js";

/** Colyseus itself needs this in an ES module, for its CommonJS dependencies. */
const REQUIRE = 'const require = (await import("node:module")).createRequire(import.meta.url);';

/** As for a game that has not installed the optional peer. */
const alias = { "@colyseus/testing": "not-installed" };

describe("a server with attachNpcs, bundled by esbuild", () => {
  for (const [format, file, js] of [
    ["cjs", "server.cjs", ""],
    ["esm", "server.mjs", REQUIRE],
  ]) {
    it(`runs with no node_modules, as ${format}`, async () => {
      const cwd = tempFolder();
      const output = { outfile: `${cwd}/${file}`, format, banner: { js }, alias, logLevel: "error" };
      await build({ entryPoints: ["test/fixtures/bundled-server.js"], bundle: true, platform: "node", ...output });
      const { status, stdout, stderr } = await runProgram(process.execPath, [file], { cwd });
      assert.equal(status, 0, stderr);
      assert.match(stdout, /^has Gruk$/m);
    });
  }

  it("says what differs in a Colyseus that it cannot run on, as cjs", async () => {
    const cwd = tempFolder();
    const contents = `import { incompatible } from "./dist/server/rooms/colyseus/check.js";
      console.log(incompatible(["@colyseus/core"], "it differs").message);`;
    const output = { outfile: `${cwd}/server.cjs`, logLevel: "error" };
    await build({ stdin: { contents, resolveDir: "." }, bundle: true, platform: "node", ...output });
    const { stdout, stderr } = await runProgram(process.execPath, ["server.cjs"], { cwd });
    assert.match(stdout, /cannot run on @colyseus\/core \(version unknown\): it differs/, stderr);
  });
});
