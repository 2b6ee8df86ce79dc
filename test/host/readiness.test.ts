import assert from "node:assert/strict";
import { mock } from "node:test";
import { ZoneSave } from "../../server/store/zone-save.js";
import { afterTest } from "../support/cleanup.js";
import { savedWorld } from "../support/saved-world.js";
import { useServers } from "../support/servers.js";

describe("a server whose database answers", () => {
  const serve = useServers();

  it("is not ready while a zone's commit fails", async () => {
    const server = await serve(savedWorld(), { logger: { debug() {}, info() {}, trace() {}, warn() {}, error() {} } });
    const ann = await server.join("ann");
    const status = async () => (await fetch(`${server.url}/readyz`)).status;
    const failed = new Promise((resolve) => {
      mock.method(ZoneSave.prototype, "write", async () => {
        resolve();
        throw new Error("the disk is full");
      });
    });
    afterTest(() => mock.restoreAll());
    const gift = ann.command("say gem").catch(() => {});
    await failed;
    const whileFailing = await status();
    mock.restoreAll();
    await Promise.all([gift, (await server.room()).saved()]);
    assert.deepEqual([whileFailing, await status()], [503, 200]);
  });
});
