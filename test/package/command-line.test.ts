import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { usePages } from "../browser/pages.js";
import { spawnForTest } from "../support/cleanup.js";
import { assertOneColyseus, env, fromGit, fromTarball, INSTALL_MS, run } from "./installs.js";

/** Resolves to the addresses that `npx populace serve` prints, and a way to stop it as Ctrl+C does. */
async function serve(cwd, ...args) {
  const options = { cwd, env, stdio: ["ignore", "pipe", "pipe"] };
  const npx = spawnForTest("npx", ["populace", "serve", ...args, "--port", "0"], options);
  let log = "";
  npx.stderr.on("data", (text) => (log += text));
  const urls = [];
  for await (const line of createInterface(npx.stdout)) if (urls.push(...(line.match(/http:\S+/) ?? [])) === 2) break;
  assert.equal(urls.length, 2, log);
  npx.stdout.resume();
  const stop = () => process.kill(-npx.pid, "SIGINT") && npx.closed;
  return { game: urls[0], editor: urls[1], stop };
}

describe("the installed command line", function () {
  this.timeout(INSTALL_MS);
  before(() => Promise.all([fromTarball(), fromGit()]));

  for (const [source, install] of Object.entries({ "a tarball": fromTarball, "a git URL": fromGit })) {
    describe(`from ${source}`, () => {
      let folder, advice;
      before(async () => {
        folder = await install();
        advice = await run(folder, "npx", "populace", "init", "my world");
      });

      it("has one copy of Colyseus", () => assertOneColyseus(folder));

      it("writes a world, and says what to do next", async () => {
        const [check] = /npx populace check .*?(?= {2})/.exec(advice);
        assert.match(await run(folder, "sh", "-c", check), /^OK: 1 zone, /);
        for (const pattern of [/a line of (.*) and save/, /The guide is (.*)/])
          assert.ok(existsSync(path.resolve(folder, pattern.exec(advice)[1])), advice);
      });

      it("serves the demo, and keeps its save out of the package", async () => {
        const { game, stop } = await serve(folder);
        const { status } = await fetch(`${game}/readyz`).finally(stop);
        assert.deepEqual([status, existsSync(`${folder}/.populace/save.db`)], [200, true]);
      });

      describe("in Chromium", function () {
        const open = usePages(this);
        let server;
        before(async () => {
          server = await serve(folder, "my world");
        });
        after(() => server?.stop());

        it("serves the game", async () => {
          const ann = await open(`${server.game}/?name=ann`);
          await ann.tag("farmer").waitFor();
          await ann.type("say cheese");
          await ann.reads(".log", "The rats have it all, ann.");
        });

        it("serves the editor", async () => {
          const { page } = await open(server.editor);
          await page.getByText("farmer").first().waitFor();
        });
      });
    });
  }
});
