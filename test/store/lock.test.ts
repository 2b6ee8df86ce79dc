import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import pg from "pg";
import { lockSave } from "../../server/store/lock.js";
import { afterTest } from "../support/cleanup.js";
import { usePgBouncer, usePostgres } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";

const IN_USE = /Another server is using the save/;

function locks(newSave) {
  it("is held by one server alone, or by any number that have a Redis", async () => {
    const save = await newSave();
    const unlock = await lockSave(save, "alone");
    for (const holder of ["alone", "member"]) await assert.rejects(lockSave(save, holder), IN_USE);
    await unlock();
    const members = [await lockSave(save, "cluster"), await lockSave(save, "member"), await lockSave(save, "member")];
    for (const holder of ["alone", "cluster"]) await assert.rejects(lockSave(save, holder), IN_USE);
    for (const leave of members) await leave();
    afterTest(await lockSave(save, "alone"));
  });
}

describe("the lock on a save in SQLite", () => {
  locks(() => `${tempFolder()}/save.db`);

  it("is the same through a link", async () => {
    const dir = tempFolder();
    afterTest(await lockSave(`${dir}/save.db`, "alone"));
    symlinkSync(`${dir}/save.db`, `${dir}/link.db`);
    await assert.rejects(lockSave(`${dir}/link.db`, "alone"), IN_USE);
  });
});

describe("the lock on a save in PostgreSQL", () => {
  const postgres = usePostgres();
  locks(() => postgres.newDatabase());

  it("is taken again after the database restarts, and holds back no vacuum", async () => {
    const url = await postgres.newDatabase();
    afterTest(await lockSave(url, "alone"));
    await postgres.stop();
    await postgres.start();
    const client = new pg.Client(url);
    await client.connect();
    afterTest(() => client.end());
    const holders = `select backend_xid, backend_xmin from pg_stat_activity join pg_locks using (pid)
      where locktype = 'advisory' and state = 'idle in transaction'`;
    let rows = [];
    while (rows.length === 0) ({ rows } = await client.query(holders));
    assert.deepEqual(rows, [{ backend_xid: null, backend_xmin: null }]);
    await assert.rejects(lockSave(url, "alone"), IN_USE);
  });

  for (const mode of ["session", "transaction"])
    describe(`behind PgBouncer's ${mode} pooling`, () => {
      const pooled = usePgBouncer();
      locks(async () => pooled(await postgres.newDatabase(), mode));
    });
});
