import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import Database from "libsql";
import { populace } from "../support/cli.js";
import { itemsOf, useProcesses } from "../support/processes.js";
import { holdingsOf, savedWorld } from "../support/saved-world.js";
import { usePostgres } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";

const FORMAT_1 = "test/fixtures/format-1.db";
const ANN = { name: "ann", password: "format one" };

function succeeds(...args) {
  const { status, stdout, stderr } = populace(...args);
  assert.deepEqual([status, stderr], [0, ""]);
  return stdout;
}

function fails(cause, ...args) {
  const { status, stderr } = populace(...args);
  assert.deepEqual([status, stderr.trim().split("\n").length], [1, 1], stderr);
  assert.match(stderr, cause);
}

function copyOfFixture(change = "") {
  const file = `${tempFolder()}/save.db`;
  copyFileSync(FORMAT_1, file);
  const db = new Database(file);
  db.exec(`${change}; pragma wal_checkpoint(truncate)`);
  db.close();
  return file;
}

async function assertWhole(game) {
  const expected = JSON.parse(readFileSync("test/fixtures/format-1.json", "utf8"));
  // The version that wrote the fixture did not send these to clients.
  expected.bag.coinValues = { copper: 1, silver: 10, gold: 100, platinum: 1000 };
  expected.bag.items["here:3"].bound = true;
  assert.deepEqual(await holdingsOf(game), expected);
  assert.deepEqual(
    [...game.room.state.loot.values()].flatMap((bag) => itemsOf({ bag })),
    ["gem"],
  );
}

describe("saved games", () => {
  const { serve, join } = useProcesses();

  it("of format 1 open whole", async () => {
    await assertWhole(await join(await serve(savedWorld(), "--database", copyOfFixture()), ANN));
  });

  it("of a newer format are refused, and left untouched", () => {
    const file = copyOfFixture("insert into populace_migrations values ('0099', '')");
    const before = readFileSync(file);
    const flags = ["--data", tempFolder(), "--database"];
    fails(/has format 99.*Upgrade Populace/, "serve", savedWorld(), "--port", "0", ...flags, file);
    fails(/has format 99/, "restore", file, "--data", tempFolder());
    fails(/has format 99/, "restore", FORMAT_1, "--replace", ...flags, file);
    assert.ok(readFileSync(file).equals(before));
  });

  it("are backed up while in use, and replaced only on request, with a copy kept", async () => {
    const [dir, file] = [savedWorld(), `${tempFolder()}/backup.db`];
    const server = await serve(dir);
    const bob = await join(server, "bob");
    await bob.command("say gem");
    assert.match(succeeds("backup", file, dir), /Accounts: 2/);
    await bob.command("say gem");
    await bob.leave();
    await server.stop();
    fails(/exists already/, "backup", file, dir);
    fails(/holds a game already/, "restore", file, dir);
    const [kept] = succeeds("restore", file, dir, "--replace").match(/\S+replaced\S+/);
    for (const [flags, gems] of [
      [[], 1],
      [["--database", kept], 2],
    ])
      assert.equal(itemsOf(await join(await serve(dir, ...flags), { token: bob.token })).length, 1 + gems);
  });

  it("are not restored from, or backed up to, what is none", () => {
    const [data, files] = [tempFolder(), tempFolder({ "empty.db": "" })];
    writeFileSync(`${files}/notes.db`, "These are only some notes.".repeat(50));
    fails(/holds no saved game/, "restore", `${files}/empty.db`, "--data", data);
    fails(/notes.db: .*not a database/, "restore", `${files}/notes.db`, "--data", data);
    fails(/no such file/, "restore", `${files}/missing.db`, "--data", data);
    fails(/There is no save/, "backup", `${files}/new.db`, "--data", data);
    assert.deepEqual([readdirSync(data), readdirSync(files)], [[], ["empty.db", "notes.db"]]);
  });

  it("are not made in a database by commands that should only find one", () => {
    const files = tempFolder({ "empty.db": "" });
    for (const command of [
      ["backup", `${files}/new.db`],
      ["account", "ann"],
    ])
      fails(/empty.db: it holds no saved game/, ...command, "--database", `${files}/empty.db`);
    assert.equal(readFileSync(`${files}/empty.db`).length, 0);
  });

  it("have their roles and passwords changed from the command line", async () => {
    fails(/older format 1/, "account", "ann", "--database", copyOfFixture());
    const flags = ["--data", tempFolder()];
    succeeds("restore", FORMAT_1, ...flags);
    fails(/no account "bob"/, "account", "bob", ...flags);
    const [, password] = /builder, and the password (\S+)/.exec(
      succeeds("account", "ANN", "--role", "builder", "--new-password", ...flags),
    );
    const server = await serve(savedWorld(), ...flags);
    await assert.rejects(join(server, ANN), { status: 401 });
    assert.equal((await join(server, { name: "ann", password })).account.role, "builder");
  });

  describe("in PostgreSQL", () => {
    const postgres = usePostgres();

    it("are not confused with the SQLite file that they came from", async () => {
      const [dir, files, url] = [savedWorld(), tempFolder(), await postgres.newDatabase()];
      succeeds("restore", FORMAT_1, dir);
      succeeds("restore", FORMAT_1, dir, "--database", url.replace("@", ":secret@"));
      for (const command of [
        ["backup", `${files}/stale.db`, dir],
        ["restore", FORMAT_1, dir, "--replace"],
        ["account", "ann", dir],
      ])
        fails(/last saved in postgres:\/\/127.0.0.1:\d+\/game\d+\. Name the save with --database/, ...command);
      succeeds("backup", `${files}/new.db`, dir, "--database", url);
      succeeds("backup", `${files}/old.db`, dir, "--database", `${dir}/.populace/save.db`);
      assert.deepEqual(readdirSync(files), ["new.db", "old.db"]);
    });

    it("are not looked for in SQLite once a server has used PostgreSQL", async () => {
      const dir = savedWorld();
      await (await serve(dir)).stop();
      await serve(dir, "--database", await postgres.newDatabase());
      fails(/last saved in postgres:/, "backup", `${tempFolder()}/stale.db`, dir);
      assert.match(succeeds("check", dir), /The save postgres:\S+ was not compared/);
      await assert.rejects(serve(dir), /last saved in postgres:.* delete \S+database-location/);
      rmSync(`${dir}/.populace/database-location`);
      await serve(dir);
    });

    it("can come from SQLite and go back to it, with thousands of accounts", async () => {
      const many = `with recursive n(i) as (select 1 union all select i + 1 from n where i < 2500)
        insert into accounts select 'id' || i, 'P' || i, 'p' || i, 'player', null, null, '', ${Date.now()} from n`;
      const [flags, file] = [
        ["--data", tempFolder(), "--database", await postgres.newDatabase()],
        `${tempFolder()}/back.db`,
      ];
      succeeds("restore", copyOfFixture(many), ...flags);
      await assertWhole(await join(await serve(savedWorld(), ...flags), ANN));
      assert.match(succeeds("backup", file, ...flags), /Accounts: 2502/);
      await assertWhole(await join(await serve(savedWorld(), "--database", file), ANN));
    });
  });
});
