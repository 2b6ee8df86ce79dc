import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { mock } from "node:test";
import { sql } from "kysely";
import pg from "pg";
import { Accounts, pruneGuests } from "../../server/store/accounts.js";
import { checkWritable, openDatabase } from "../../server/store/database.js";
import { ZoneSave } from "../../server/store/zone-save.js";
import { afterTest } from "../support/cleanup.js";
import { usePgBouncer, usePostgres } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";

const DAY_MS = 86_400_000;

function prunes(newSave) {
  afterEach(() => mock.restoreAll());

  it("loses only the guests who never entered and can never sign in again, and goes on saving a zone that has one", async () => {
    const [db, start] = [await openDatabase(await newSave()), Date.now()];
    afterTest(() => db.destroy());
    const accounts = new Accounts(db);
    const clock = mock.method(Date, "now");
    const setDay = (day) => clock.mock.mockImplementation(() => start + day * DAY_MS);
    const make = async (name, days, keys) => {
      const account = await accounts.create(name, "here", keys);
      return { ...account, ...(days && (await accounts.signIn(account, days * DAY_MS))) };
    };
    for (let count = 0; count < 210; count++) await make(`lapsed_${count}`, count % 2);
    const [lapsed, active, quitter] = [await make("lapsed", 1), await make("active", 200), await make("quitter", 200)];
    await accounts.setPassword(await make("member", 1), "correct horse");
    await make("builder", 1, { role: "builder" });
    await make("outsider", 1, { externalId: "user-1" });
    await make("recent", 80);
    const { id } = await make("veteran", 1);
    await db.updateTable("characters").set({ data: "{}" }).where("id", "=", id).execute();
    setDay(90);
    await accounts.signOut(quitter.token);
    await make("newborn");
    setDay(100);
    const { save } = await ZoneSave.take(db, "here");

    assert.equal(await pruneGuests(db), 211);
    const characters = [lapsed, active].map(({ id }) => ({ id, zone: "here", data: "{}" }));
    assert.ok(await save.write({ number: 1, time: 0, itemsMade: 0, characters, facts: new Map(), assignments: [] }));
    const rows = await db
      .selectFrom("characters")
      .innerJoin("accounts", "accounts.id", "characters.id")
      .select(["name", "data"])
      .orderBy("name")
      .execute();
    assert.deepEqual(
      rows.map(({ name, data }) => name + (data ?? "")),
      ["active{}", "builder", "member", "newborn", "outsider", "quitter", "recent", "veteran{}"],
    );
  });
}

/** Passes bytes to and from a server until it is frozen. Later connections work again. */
async function freezableProxy(url) {
  const sockets = [];
  const proxy = net.createServer((near) => {
    const far = net.connect(new URL(url).port, "127.0.0.1");
    for (const socket of [near, far]) sockets.push(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  afterTest(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return {
    url: Object.assign(new URL(url), { port: proxy.address().port }).href,
    freeze: () => sockets.map((socket) => socket.unpipe()),
  };
}

describe("a database in SQLite", () => {
  prunes(() => ":memory:");

  it("gives its accounts a new revision when any connection changes one, and not when a zone is taken", async () => {
    const file = `${tempFolder()}/save.db`;
    const [db, other] = [await openDatabase(file), await openDatabase(file)];
    afterTest(() => Promise.all([db.destroy(), other.destroy()]));
    const accounts = new Accounts(db);
    const ann = await accounts.create("ann", "here");
    const changesRevision = async (change) => {
      const before = await accounts.revision();
      await change();
      return (await accounts.revision()) !== before;
    };
    assert.equal(await changesRevision(() => ZoneSave.take(db, "here")), false);
    assert.equal(await changesRevision(() => accounts.signIn(ann, DAY_MS)), true);
    assert.equal(await changesRevision(() => new Accounts(other).setRole(ann, "builder")), true);
    assert.equal(await changesRevision(() => accounts.signIn(ann, DAY_MS)), true);
  });
});

/** `newSave` gives the URL of an empty database. */
function keepsTimeouts(newSave) {
  it("gives up on a lock that is never released and on a server that has frozen, and then works again", async () => {
    const [lockedUrl, proxy] = [await newSave(), await freezableProxy(await newSave())];
    const [locked, frozen] = await Promise.all([lockedUrl, proxy.url].map((url) => openDatabase(url)));
    const other = new pg.Client(lockedUrl);
    const create = (db) => new Accounts(db).create("ann", "here");
    afterTest(() => Promise.all([other.end(), locked.destroy(), frozen.destroy()]));
    await other.connect();
    await other.query("begin; lock table characters");
    proxy.freeze();
    await Promise.all([
      assert.rejects(create(locked), /statement timeout/),
      assert.rejects(create(frozen), /does not answer/),
    ]);
    await other.query("rollback");
    assert.deepEqual([(await create(locked)).name, (await create(frozen)).name], ["ann", "ann"]);
  });

  it("has its timeouts in a lone statement and in any transaction", async () => {
    const url = await newSave();
    const [usual, long] = [await openDatabase(url), await openDatabase(url, { longTimeouts: true })];
    afterTest(() => Promise.all([usual.destroy(), long.destroy()]));
    const query = sql`select current_setting('statement_timeout') || ' ' ||
      current_setting('idle_in_transaction_session_timeout') as timeouts`;
    const read = async (db) => (await query.execute(db)).rows[0].timeouts;
    await assert.rejects(sql`select 1 / 0`.execute(usual), /division by zero/);
    for (const [db, expected] of [
      [usual, "5s 3s"],
      [long, "10min 0"],
    ]) {
      const transactions = [db.transaction(), db.transaction().setAccessMode("read only")];
      assert.equal(await read(db), expected);
      for (const transaction of transactions) assert.equal(await transaction.execute(read), expected);
    }
  });

  it("is migrated once by several processes that start together, and is left with no lock", async () => {
    const url = await newSave();
    const all = await Promise.all([1, 2, 3, 4].map(() => openDatabase(url)));
    afterTest(() => Promise.all(all.map((db) => db.destroy())));
    assert.deepEqual((await sql`select 1 from pg_locks where locktype = 'advisory'`.execute(all[0])).rows, []);
  });
}

describe("a database in PostgreSQL", () => {
  const postgres = usePostgres();
  prunes(() => postgres.newDatabase());
  keepsTimeouts(() => postgres.newDatabase());

  it("fails the probe when it is read-only", async () => {
    const url = await postgres.newDatabase();
    const writable = await openDatabase(url);
    const readOnly = await openDatabase(`${url}?options=-c%20default_transaction_read_only%3Don`);
    afterTest(() => Promise.all([writable.destroy(), readOnly.destroy()]));
    await checkWritable(writable);
    await assert.rejects(checkWritable(readOnly), /read-only/);
  });

  for (const mode of ["session", "transaction"])
    describe(`behind PgBouncer's ${mode} pooling`, () => {
      const pooled = usePgBouncer();
      keepsTimeouts(async () => pooled(await postgres.newDatabase(), mode));
    });
});
