import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { text } from "node:stream/consumers";
import { spawnForTest } from "./support/cleanup.js";

/** Resolves once mocha has exited, and so have the programs that its tests started. */
async function mocha(...flags) {
  const args = ["node_modules/mocha/bin/mocha.js", "test/fixtures/failing-suite.ts", "--no-color", ...flags];
  const run = spawnForTest(process.execPath, args, { stdio: ["ignore", "pipe", "pipe"] });
  const [stdout, stderr] = await Promise.all([text(run.stdout), text(run.stderr)]);
  return { status: (await run.closed) ?? run.signalCode, stdout, stderr };
}

describe("the test run", () => {
  for (const [ending, error, failures] of [
    ["fails", /on purpose.*a cleanup fails too/s, 2],
    ["times out", /Timeout of 1ms/, 1],
  ]) {
    it(`ends the servers, clients and programs of a test that ${ending}, and goes on`, async () => {
      const { status, stdout, stderr } = await mocha("--grep", `servers (${ending}|is followed)`);
      assert.match(stdout, error);
      assert.match(stdout, /✔ is followed by one that finds them gone/);
      assert.doesNotMatch(stderr, /keep the process running/);
      assert.equal(status, failures);
    });
  }

  it("leaves no program and no folder when it is killed", async () => {
    const { status, stdout } = await mocha("--grep", "is killed");
    const [, folder] = /^Wrote (.*)/m.exec(stdout);
    assert.deepEqual([status, existsSync(folder)], ["SIGKILL", false]);
  });

  it("is stopped when a test never yields", async () => {
    const { status, stderr } = await mocha("--grep", "is blocked", "--timeout", "500");
    assert.match(stderr, /blocked for 2 seconds/);
    assert.equal(status, "SIGKILL");
  });

  it("ends, and fails, when a test that passes leaves a server open", async () => {
    const { status, stdout, stderr } = await mocha("--grep", "leaks", "--timeout", "6000");
    assert.match(stdout, /1 passing/);
    assert.match(stderr, /keep the process running: .*TCPServerWrap/);
    assert.equal(status, 1);
  });

  describe("in parallel", () => {
    const inParallel = (...flags) => mocha("--parallel", "--jobs", "2", ...flags);

    it("cleans up after a test that fails, and reports both failures", async () => {
      const { status, stdout } = await inParallel("--grep", "servers (fails|is followed)");
      assert.match(stdout, /✔ is followed by one that finds them gone.*on purpose.*a cleanup fails too/s);
      assert.equal(status, 2);
    });

    it("fails the file that leaves a server open", async () => {
      const { status, stdout } = await inParallel("--grep", "a run leaks", "--timeout", "6000");
      assert.match(stdout, /1 passing.*keep the process running: .*TCPServerWrap/s);
      assert.equal(status, 1);
    });
  });
});
