import assert from "node:assert/strict";
import { mock } from "node:test";
import { openDatabase } from "../../server/store/database.js";
import { Conflict, ZoneSave } from "../../server/store/zone-save.js";
import { afterTest } from "../support/cleanup.js";

const commitOf = (data, assignments = []) => ({
  ...{ number: 1, time: 0, itemsMade: 0, characters: [] },
  ...{ facts: new Map([["note", data]]), assignments },
});

async function open(count) {
  const db = await openDatabase(":memory:");
  afterTest(() => db.destroy());
  const saves = [];
  for (let index = 0; index < count; index++) saves.push((await ZoneSave.take(db, `zone${index}`)).save);
  const facts = () => db.selectFrom("zone_facts").select("data").orderBy("zone").execute();
  return { db, saves, notes: async () => (await facts()).map(({ data }) => data) };
}

describe("zones that commit to SQLite at the same moment", () => {
  it("share transactions, and each has its own result", async () => {
    const { db, saves, notes } = await open(20);
    await ZoneSave.take(db, "zone3");
    const transactions = mock.method(db, "transaction");
    const results = await Promise.all(saves.map((save) => save.write(commitOf(save.zone, [["n", { add: 1 }]]))));
    assert.equal(transactions.mock.callCount(), 2);
    assert.deepEqual(
      results.slice(0, 5).map((result) => (result instanceof Map ? result.get("n") : result)),
      [1, 2, 3, false, 4],
    );
    assert.equal((await notes()).length, 19);
  });

  it("are each saved once, though one of them is refused", async () => {
    const { saves, notes } = await open(3);
    const add = ["n", { add: 1 }];
    const steps = [[add], [add, ["n", { holds: () => false }]], [add]];
    const [first, second, third] = await Promise.allSettled(
      saves.map((save, index) => save.write(commitOf(save.zone, steps[index]))),
    );
    assert.ok(second.reason instanceof Conflict);
    assert.deepEqual([first.value.get("n"), third.value.get("n"), await notes()], [1, 2, ["zone0", "zone2"]]);
  });
});
