import assert from "node:assert/strict";
import { sql } from "kysely";
import { Accounts } from "../../server/store/accounts.js";
import { openDatabase } from "../../server/store/database.js";
import { readFormat } from "../../server/store/migrations.js";
import { readVariables } from "../../server/store/zone-save.js";
import { afterTest } from "../support/cleanup.js";
import { useServers } from "../support/servers.js";
import { usePostgres } from "../support/services.js";
import { tempFolder } from "../support/temp-folder.js";
import { FARMER, villageFolder } from "../support/village.js";

/** As format 1 has them. No zone is named in the record, and a variable that was erased is 0. */
const PEOPLE = {
  "memoir:hob#1": JSON.stringify({
    ...{ rumours: [], grudges: [], losses: [], hurt: { health: 40, time: 0 } },
    goods: { items: [{ key: "farm:1", kind: "gem", name: "gem", value: 0 }], coins: [] },
  }),
  "self:hob#1:visits": 0,
  "memoir:nell#1": JSON.stringify({ rumours: [], grudges: [], losses: [] }),
  "detour:nell#1": JSON.stringify({ zone: "here", x: 3, y: 3, until: 0, isDead: true }),
};

function opensFormat1(newSave) {
  const serve = useServers();

  it("keeps what people had and suffered, and the reputation that is due to characters who remain", async () => {
    const database = await newSave();
    const old = await openDatabase(database);
    const { id } = await new Accounts(old).create("bob", "here");
    const kept = { ...PEOPLE, [`dues:${id}:town`]: -300 };
    const rows = Object.entries({ ...kept, "dues:pruned:town": -5, "dues:pruned:=town": -1 });
    await old
      .insertInto("variables")
      .values(rows.map(([key, value]) => ({ key, data: JSON.stringify(value) })))
      .execute();
    // The two formats have the same tables.
    await sql`delete from populace_migrations where name <> '0001'`.execute(old);
    assert.equal(await readFormat(old), 1);
    await old.destroy();

    const db = await openDatabase(database);
    afterTest(() => db.destroy());
    assert.deepEqual([await readFormat(db), Object.fromEntries(await readVariables(db))], [2, kept]);
    const plan = { start: [[3, 5]], items: { gem: {} }, factions: { town: {} }, player: { damage: 1e5 } };
    const server = await serve(villageFolder({ hob: FARMER, nell: FARMER }, plan), { database, data: tempFolder() });
    const ann = await server.join("ann");
    assert.deepEqual([...ann.room.state.npcs.keys()], ["hob#1"]);
    assert.equal((await server.room()).zone.actor("hob#1").vitals.hp, 40);
    for (const line of ["murder hob", "take"]) await ann.command(line);
    assert.deepEqual([...ann.bag.items.keys()], ["farm:1"]);
  });
}

describe("a save of format 1 in SQLite", () => opensFormat1(() => `${tempFolder()}/save.db`));

describe("a save of format 1 in PostgreSQL", () => {
  const postgres = usePostgres();
  opensFormat1(() => postgres.newDatabase());
});
