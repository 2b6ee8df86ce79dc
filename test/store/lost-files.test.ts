import assert from "node:assert/strict";
import { copyFileSync, renameSync, rmSync } from "node:fs";
import { populace } from "../support/cli.js";
import { itemsOf, nextRoom, useProcesses } from "../support/processes.js";
import { savedWorld } from "../support/saved-world.js";
import { statusOf } from "../support/servers.js";

describe("an SQLite save that is taken from a running server", () => {
  const { serve, join } = useProcesses();

  /** Ann has one gem in `backup.db` and `copy.db`, and two in the save. `lose` is called before she asks for a third. */
  async function pausedBy(lose) {
    const dir = savedWorld();
    const [server, data] = [await serve(dir), `${dir}/.populace`];
    const ann = await join(server, "ann");
    await ann.command("say gem");
    assert.equal(populace("backup", `${data}/backup.db`, dir).status, 0);
    copyFileSync(`${data}/save.db`, `${data}/copy.db`);
    await ann.command("say gem");
    // Like any command, this ends with a checkpoint, which the server must not take for damage.
    assert.equal(populace("account", "ann", dir).status, 0);
    await ann.command("drop sword");
    lose(data);
    assert.equal((await fetch(`${server.url}/readyz`)).status, 503);
    ann.command("say gem").catch(() => {});
    await Promise.all([statusOf(ann, "paused"), server.logged(/removed or replaced while in use/)]);
    assert.deepEqual(itemsOf(ann), ["gem", "gem"]);
    return { dir, data, server, ann };
  }

  async function itemsAfterCrash({ dir, server, ann }) {
    await server.stop("SIGKILL");
    return itemsOf(await join(await serve(dir), { token: ann.token }));
  }

  it("pauses play when the data folder goes, until it is put back", async () => {
    const paused = await pausedBy((data) => renameSync(data, `${data}-away`));
    renameSync(`${paused.data}-away`, paused.data);
    await nextRoom(paused.ann);
    assert.deepEqual(await itemsAfterCrash(paused), ["gem", "gem", "gem"]);
  });

  it("loses nothing that was confirmed when only its log is removed", async () => {
    const paused = await pausedBy((data) => rmSync(`${data}/save.db-wal`));
    assert.deepEqual(await itemsAfterCrash(paused), ["gem", "gem"]);
  });

  for (const [how, put, file] of [
    ["a backup is moved over it", renameSync, "backup.db"],
    ["a backup is copied over it", copyFileSync, "backup.db"],
    ["its own earlier file is copied over it", copyFileSync, "copy.db"],
  ])
    it(`pauses play when ${how}, and leaves the new file whole`, async () => {
      const paused = await pausedBy((data) => put(`${data}/${file}`, `${data}/save.db`));
      assert.deepEqual(await itemsAfterCrash(paused), ["sword", "gem"]);
    });
});
