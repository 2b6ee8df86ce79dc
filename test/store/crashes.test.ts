import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import Database from "libsql";
import { afterTest } from "../support/cleanup.js";
import { itemsOf, nextRoom, useProcesses } from "../support/processes.js";
import { gainAll, holdingsOf, savedWorld } from "../support/saved-world.js";
import { statusOf } from "../support/servers.js";
import { usePgBouncer, usePostgres } from "../support/services.js";

/** One set of promises, kept by both databases. `newSave` gives the flags that name an empty one. */
function survivesCrashes(newSave) {
  const { serve, join } = useProcesses();

  async function crashAfter(play, change) {
    const [dir, flags] = [savedWorld(), await newSave()];
    const first = await serve(dir, ...flags);
    const result = await play(first);
    await first.stop("SIGKILL");
    change?.(dir);
    return { dir, flags, ...result, server: await serve(dir, ...flags) };
  }

  it("keeps all that a player was told of through kill -9", async () => {
    const { server, token, before } = await crashAfter(async (server) => {
      const ann = await join(server, "ann");
      await gainAll(ann);
      const before = await holdingsOf(ann);
      // Chat is saved with the next thing that is.
      await ann.command("say gem");
      return { token: ann.token, before: { ...before, bag: ann.bag.toJSON() } };
    });
    assert.deepEqual(
      [before.level, before.tally, before.recalled, before.bag.coins],
      [2, "1 1 1", "Nan", { gold: 2, silver: 1 }],
    );
    const ann = await join(server, { token });
    assert.deepEqual(await holdingsOf(ann), before);
    await ann.command("say gem");
    assert.equal(new Set(ann.bag.items.keys()).size, 5, "a new item has a key of its own");
  });

  it("has what was given or dropped in exactly one place, and the clock has not gone back", async () => {
    const { server, tokens, time } = await crashAfter(async (server) => {
      const [ann, bob] = [await join(server, "ann"), await join(server, "bob")];
      for (const line of ["say gem", "give gem to bob", "drop sword"]) await ann.command(line);
      return { tokens: [ann.token, bob.token], time: ann.now() };
    });
    const [ann, bob] = await Promise.all(tokens.map((token) => join(server, { token })));
    const ground = [...ann.room.state.loot.values()].flatMap((bag) => itemsOf({ bag }));
    assert.deepEqual([itemsOf(ann), itemsOf(bob), ground], [[], ["sword", "gem"], ["sword"]]);
    assert.ok(ann.now() > time);
  });

  it("keeps an item and a quest whose files have gone, and has them again when those are back", async () => {
    const play = async (server) => {
      const ann = await join(server, "ann");
      await gainAll(ann);
      return { token: ann.token };
    };
    const { dir, flags, server, token } = await crashAfter(play, (dir) => {
      for (const file of ["items/gem", "items/letter", "quests/post"]) rmSync(`${dir}/${file}.lpml`);
      writeFileSync(`${dir}/npcs/genie.lpml`, '{ name: "genie" }');
    });
    const meanwhile = await join(server, { token });
    assert.deepEqual(
      [itemsOf(meanwhile), [...meanwhile.journal.quests.keys()]],
      [["sword", "gem", "letter"], ["easy"]],
    );
    await meanwhile.leave();
    await server.stop();
    const again = await join(await serve(savedWorld(), "--data", `${dir}/.populace`, ...flags), { token });
    assert.deepEqual(
      [itemsOf(again), again.journal.quests.get("post").task],
      [["sword", "gem", "letter"], "Bring letter to genie."],
    );
  });

  it("refuses a second server with no Redis, and the first plays on", async () => {
    const [dir, flags] = [savedWorld(), await newSave()];
    const ann = await join(await serve(dir, ...flags), "ann");
    await assert.rejects(serve(dir, ...flags), /ended with 1:\nAnother server is using the save/);
    await ann.command("say gem");
    assert.deepEqual(itemsOf(ann), ["sword", "gem"]);
  });

  it("brings a connected player back by themselves, in the zone that they had reached", async () => {
    const [dir, flags] = [savedWorld(), await newSave()];
    const first = await serve(dir, ...flags);
    const ann = await join(first, "ann");
    await Promise.all([nextRoom(ann), ann.command("east")]);
    await first.stop("SIGKILL");
    await Promise.all([nextRoom(ann), serve(dir, ...flags, "--port", new URL(first.url).port)]);
    assert.deepEqual([ann.id, ann.room.state.zone, itemsOf(ann)], ["ann", "wood", ["sword"]]);
  });
}

/** `goAway` resolves to a function that brings the database back. */
async function pausesWhileAway({ join }, server, goAway) {
  const [ann, bob] = [await join(server, "ann"), await join(server, "bob")];
  await ann.command("say gem");
  const paused = Promise.all([ann, bob].map((game) => statusOf(game, "paused")));
  const comeBack = await goAway();
  const unsaved = ann.command("say gem").then(
    () => "answered",
    () => "never answered",
  );
  assert.ok((await bob.command("north")).ok, "the zone does not wait for a write");
  await paused;
  assert.deepEqual([await unsaved, itemsOf(ann)], ["never answered", ["sword", "gem"]]);
  await Promise.all([nextRoom(ann), nextRoom(bob), comeBack()]);
  assert.deepEqual([ann.status, itemsOf(ann)], ["connected", ["sword", "gem", "gem"]]);
}

describe("a save in SQLite", () => {
  survivesCrashes(() => []);
  const processes = useProcesses();

  it("pauses play while another program has it locked", async () => {
    const dir = savedWorld();
    await pausesWhileAway(processes, await processes.serve(dir), () => {
      const other = new Database(`${dir}/.populace/save.db`, { timeout: 5000 });
      afterTest(() => other.close());
      other.exec("begin immediate");
      return () => other.exec("rollback");
    });
  });
});

describe("a save in PostgreSQL", () => {
  const postgres = usePostgres();
  survivesCrashes(async () => ["--database", await postgres.newDatabase()]);
  const processes = useProcesses();

  describe("behind PgBouncer", () => {
    const pooled = usePgBouncer();
    survivesCrashes(async () => ["--database", await pooled(await postgres.newDatabase(), "transaction")]);
  });

  it("pauses play while the database is down, and is not ready", async () => {
    const server = await processes.serve(savedWorld(), "--database", await postgres.newDatabase());
    const statuses = () =>
      Promise.all(["healthz", "readyz"].map(async (route) => (await fetch(`${server.url}/${route}`)).status));
    await pausesWhileAway(processes, server, async () => {
      await postgres.stop();
      assert.deepEqual(await statuses(), [200, 503]);
      return postgres.start;
    });
    assert.deepEqual(await statuses(), [200, 200]);
  });
});
