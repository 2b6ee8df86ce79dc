import assert from "node:assert/strict";
import { calendarAt, positionAt } from "../../server/protocol/index.js";
import { useServers } from "../support/servers.js";
import { tempFolder } from "../support/temp-folder.js";
import { FARMER, villageFolder } from "../support/village.js";

const folder = (plan) => villageFolder({ hob: FARMER }, { start: [[3, 5]], ...plan });
const hobFor = (game) => game.room.state.npcs.get("hob#1");

describe("people in rooms", () => {
  const serve = useServers();

  it("are shown with the clock, what they are doing, and where on their walk they are", async () => {
    const server = await serve(folder({ start: [[10, 9]], world: { "start day": "friday" } }));
    const ann = await server.join("ann");
    assert.deepEqual([hobFor(ann).status, hobFor(ann).sign], ["asleep", "asleep"]);
    await server.advance(110.125);
    const { x, y } = positionAt(hobFor(ann), ann.now());
    const { weekday, minute } = calendarAt(ann.room.state, ann.now());
    assert.deepEqual(
      [x, y, hobFor(ann).status, hobFor(ann).sign, weekday, Math.floor(minute)],
      [8.5, 5, undefined, undefined, 4, 110],
    );
  });

  it("can be followed from room to room", async () => {
    const server = await serve(folder());
    const ann = await server.join("ann");
    await ann.command("follow hob");
    await server.advance(108);
    for (let step = 0; step < 60; step++) await server.advance(0.25);
    assert.deepEqual([ann.room.state.zone, hobFor(ann).sign], ["farm", "milk cows"]);
    assert.ok(positionAt(ann.me, ann.now()).x >= 6);
  });

  it("do not come into one room while they are held up in another", async () => {
    const server = await serve(folder({ start: [[14, 6]] }));
    const [ann, bob] = [await server.join("ann"), await server.join("bob")];
    await bob.command("goto east");
    await server.advance(111.5);
    assert.ok((await ann.command("talk hob")).ok);
    const seen = [];
    for (let step = 0; step < 24; step++) {
      await server.advance(1);
      seen.push([ann, bob].map((game) => Number(hobFor(game) !== undefined)).join(""));
    }
    assert.deepEqual([...new Set(seen)], ["10", "01"]);
    assert.equal(seen.indexOf("01") > 19, true);
  });

  it("keep a gift through a restart, and its absent giver loses what it bought when they are killed", async () => {
    const plan = {
      ...{ start: [[3, 5]], factions: { town: {} }, items: { gem: { value: 300 } } },
      player: { damage: 1e5, inventory: ["gem"] },
    };
    const [dir, data] = [villageFolder({ hob: { ...FARMER, faction: "town" } }, plan), tempFolder()];
    const opinionOf = (game) => game.journal.standings.get("town").opinion;
    const ann = await (await serve(dir, { data })).join("ann");
    await ann.command("give gem to hob");
    assert.equal(opinionOf(ann), 1800);
    const bob = await (await serve(dir, { data })).join("bob");
    for (const line of ["murder hob", "take"]) await bob.command(line);
    assert.equal(bob.bag.items.size, 2);
    for (let visit = 0; visit < 2; visit++)
      assert.equal(opinionOf(await (await serve(dir, { data })).join("ann", { token: ann.token })), 1500);
  });

  it("stay dead through a restart", async () => {
    const [dir, data] = [folder({ player: { damage: 1e5 }, rules: { respawn: 30 } }), tempFolder()];
    await (await (await serve(dir, { data })).join("ann")).command("attack hob");
    const server = await serve(dir, { data });
    const bob = await server.join("bob");
    assert.equal(hobFor(bob), undefined);
    await server.advance(31);
    assert.equal(hobFor(bob).status, "asleep");
  });
});
