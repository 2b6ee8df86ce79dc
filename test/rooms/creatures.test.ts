import assert from "node:assert/strict";
import { createServer, loadContent } from "../../server/index.js";
import { connect } from "../../server/protocol/index.js";
import { afterTest } from "../support/cleanup.js";
import { afterHook, cut, useServers } from "../support/servers.js";
import { field, RESTLESS, SURE_HITS, worldFolder } from "../support/worlds.js";

const PLAN = {
  rows: field(60, 12),
  view: 8,
  start: [[5, 5]],
  npcs: { rat: { experience: 120 }, ogre: { randomMovement: RESTLESS, equipment: ["club"], abilities: ["ward"] } },
  items: { club: { damage: 1000, mass: 30 } },
  abilities: {
    ward: {
      target: "self",
      cost: { sp: 40 },
      cooldown: 8,
      effects: [{ boon: { seconds: 5, attributes: { strength: 2 } } }],
    },
    hide: { target: "self", effects: [{ hide: 10 }] },
  },
  spawns: [
    { npc: "rat", at: [4, 5] },
    { npc: "ogre", at: [50, 5] },
  ],
  world: { rules: SURE_HITS, player: { abilities: ["ward", "hide"], inventory: ["club"] } },
};

describe("creatures over the network", () => {
  const serve = useServers();

  it("a player's sheet shows vitals, cooldowns, boons, equipment and level, and others see only what shows", async () => {
    const server = await serve(PLAN);
    const [ann, bob] = [await server.join("ann"), await server.join("bob")];
    for (const line of ["ward", "wield club", "attack rat"]) await ann.command(line);
    await server.settle();
    const { sp, experience, needed, load, capacity, abilities, boons } = ann.sheet.toJSON();
    assert.deepEqual([sp, experience, needed, load, capacity], [60, 20, 283, 30, 1200]);
    assert.deepEqual([abilities.ward.readyAt, boons], [8000, { ward: { curse: false, until: 5000 } }]);
    assert.equal([...ann.bag.items.values()][0].equipped, true);
    const seen = bob.room.state.players.get("ann");
    assert.deepEqual([seen.level, seen.effects, [...bob.room.state.sheets.keys()]], [2, "+ward", ["bob"]]);
    await server.advance(10.85);
    assert.deepEqual([ann.sheet.sp, ann.sheet.boons.size, seen.effects], [70, 0, undefined]);
  });

  it("a hidden player is in nobody else's state or events", async () => {
    const server = await serve(PLAN);
    const [ann, bob] = [await server.join("ann"), await server.join("bob")];
    await ann.command("hide");
    await server.advance(1);
    const heard = bob.events.length;
    await ann.command("ward");
    await server.settle();
    assert.deepEqual(
      [ann.me.status, [...bob.room.state.players.keys()], bob.events.length],
      ["hidden", ["bob"], heard],
    );
    await server.advance(9);
    assert.equal(bob.room.state.players.size, 2);
  });

  it("an operator sees through the NPC that they possess, and it has its mind back when they drop", async () => {
    const server = await serve(PLAN);
    const room = await server.room();
    await server.join("bob");
    const op = await server.join("op", { role: "operator" });
    await op.command("possess ogre#1");
    assert.deepEqual(
      [op.sheet.possessing, [...op.room.state.npcs.keys()], [...op.sheet.abilities.keys()]],
      ["ogre#1", ["ogre#1"], ["ward"]],
    );
    await op.command("bag");
    assert.equal(op.events.at(-1).text, "You carry club (equipped).");

    const dropped = afterHook(room, "onDrop");
    op.room.reconnection.enabled = false;
    cut(op);
    await dropped;
    assert.equal(room.zone.actor("ogre#1").why().decision, "wander");
    await op.leave();
  });

  it("only an operator can possess", async () => {
    const server = await serve(PLAN);
    for (const game of [await server.join("operator"), await server.join("bea", { role: "builder" })])
      assert.equal((await game.command("possess rat")).reason, "not-allowed");
  });

  it("a game hears of deaths and advances in every zone, whatever another listener throws", async () => {
    const errors = [];
    const logger = { ...console, error: (line) => errors.push(line) };
    const server = createServer({ content: loadContent(worldFolder(PLAN)), logger, database: ":memory:" });
    afterTest(server.close);
    const heard = [];
    server.on("hit", () => assert.fail("a game's mistake"));
    server.on("died", ({ who, by }, zone) => heard.push([who, zone.actor(by).level]));
    server.on("advanced", ({ who, level }) => heard.push([who, level]));
    const ann = await connect(await server.listen(0), { name: "ann" });
    afterTest(ann.leave);
    for (const line of ["wield club", "attack rat"]) await ann.command(line);
    await ann.leave();
    await server.close();
    assert.deepEqual(heard, [
      ["rat#1", 2],
      ["ann", 2],
    ]);
    assert.deepEqual(errors, [`a listener for "hit" of ann in here: a game's mistake`]);
  });
});
