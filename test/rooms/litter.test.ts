import assert from "node:assert/strict";
import Database from "libsql";
import { itemsOf } from "../support/processes.js";
import { useServers } from "../support/servers.js";
import { tempFolder } from "../support/temp-folder.js";

const PLAN = {
  start: [[5, 5]],
  items: { gem: {}, sword: {}, bell: { isBound: true }, pebble: { value: 1 } },
  world: { player: { inventory: ["gem"] }, rules: { "litter lasts": 100 } },
};
const seenBy = ({ room }) => [...room.state.loot.values()].reduce((total, { items }) => total + items.size, 0);

describe("the saved ground", () => {
  const serve = useServers();

  it("opens whole with 50,000 items on the start tile, and in time clears all but what is bound", async () => {
    const data = tempFolder();
    await (await (await serve(PLAN, { data })).join("first")).command("drop gem");
    await serve(PLAN);
    const item = (kind, number) => ({ key: `old:${number}`, kind, name: kind, value: 1 });
    const heaps = Array.from({ length: 100 }, (_, heap) => ({
      items: Array.from({ length: 500 }, (_, index) =>
        item(["sword", "bell"][heap * 500 + index] ?? "pebble", heap * 500 + index),
      ),
      coins: [],
    }));
    const db = new Database(`${data}/save.db`);
    db.prepare("update zone_facts set data = ? where key = 'tile 5 5'").run(JSON.stringify(heaps));
    db.exec("delete from zone_facts where key = 'snapshot'");
    db.close();

    const ann = await (await serve(PLAN, { data })).join("ann");
    assert.equal(seenBy(ann), 50_000);
    for (const line of ["drop gem", "take sword", "take gem"]) assert.ok((await ann.command(line)).ok, line);
    assert.deepEqual(itemsOf(ann).sort(), ["gem", "sword"]);
    const server = await serve(PLAN, { data });
    const bob = await server.join("bob");
    assert.equal(seenBy(bob), 49_999);
    await server.advance(101);
    assert.equal(seenBy(bob), 1);
    assert.equal(seenBy(await (await serve(PLAN, { data })).join("cy")), 1);
  });

  it("remembers across a restart who dropped what, and when", async () => {
    const data = tempFolder();
    let server = await serve(PLAN, { data });
    await (await server.join("ann")).command("drop gem");
    await server.advance(60);
    await (await server.join("bob")).command("drop gem");
    server = await serve(PLAN, { data });
    await server.advance(30);
    const cy = await server.join("cy");
    assert.equal(cy.room.state.loot.size, 2);
    await server.advance(20);
    assert.equal(seenBy(cy), 1);
  });
});
