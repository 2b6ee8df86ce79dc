import assert from "node:assert/strict";
import fc from "fast-check";
import { defineContent, loadContent } from "../../server/index.js";
import { testServer } from "../../server/testing/index.js";
import { afterTest } from "../support/cleanup.js";
import { DEMO, field } from "../support/worlds.js";
import { BITER, hostRoom, keys, ownHealth, ownInventory, plan, useRooms } from "./support.js";

describe("both ways in", () => {
  const start = useRooms();

  it("play the demo's first zone alike from the same seed", async () => {
    const content = loadContent(DEMO);
    const { x, y } = content.zones.get(content.world.startZone).start[0];
    const record = (zone, player) => {
      const lines = [];
      zone.kernel.events.on("*", (event) => lines.push(JSON.stringify(event).replaceAll(player, "ann")));
      return lines;
    };
    const play = async (command, advance) => {
      await advance(100);
      await command("say hello");
      await advance(200);
    };

    const server = await testServer(content, { seed: "same" });
    afterTest(() => server.close());
    const ann = await server.join("ann");
    const expected = record((await server.room()).zone, "ann");
    await play(
      (line) => ann.command(line),
      (seconds) => server.advance(seconds),
    );
    const played = [...expected];
    await server.close();

    const run = async (seed) => {
      const game = await start(hostRoom(content, { seed, identify: () => ({ name: "ann" }) }));
      const { id, client } = await game.enter({ x, y });
      const lines = record(game.npcs.zone, id);
      await play(
        (line) => game.npcs.command(client, line),
        (seconds) => game.advance(seconds),
      );
      return [...lines];
    };
    assert.ok(played.length > 100);
    assert.deepEqual(await run("same"), played);
    assert.notDeepEqual(await run("other"), played);
  });

  it("keep each client's NPCs, the map and the goods true, whatever a game's players do", async () => {
    const grid = field(30, 14).map((row, y) => (y > 3 && y < 9 ? `${row.slice(0, 10)}#####${row.slice(15)}` : row));
    const npcs = {
      biter: { ...BITER, randomMovement: {}, fleeAt: 30, loot: ["tail"], abilities: ["shove"] },
      cook: { randomMovement: {}, faction: "town", shop: { buys: true } },
    };
    const content = defineContent(
      plan(npcs, {
        ...{ grid, view: 6, factions: { town: {} }, items: { tail: { name: "tail", value: 10 } } },
        abilities: { shove: { name: "shove", effects: [{ push: true }, { stun: 1 }] } },
        spawns: Object.keys(npcs).map((npc) => ({ npc, area: [0, 0, 30, 14], count: 8, respawn: 3 })),
      }),
    );
    const lines = [
      "talk cook",
      "shop cook",
      "sell tail",
      "drop tail",
      "take",
      "bye",
      "attack biter",
      "knockout cook",
      "drag cook",
    ];
    const deed = fc.oneof(
      fc.record({ x: fc.double({ min: -3, max: 33, noNaN: true }), y: fc.integer({ min: -3, max: 16 }) }),
      fc.record({ x: fc.integer({ min: 0, max: 29 }) }),
      fc.record({ hp: fc.constantFrom(0, 50, 100) }),
      fc.record({ line: fc.constantFrom(...lines) }),
      fc.record({ hurt: fc.integer({ min: 0, max: 150 }) }),
    );
    const turn = fc.tuple(fc.nat(2), deed, fc.constantFrom(undefined, undefined, 0, 0.3, 4));
    const runs = fc.sample(fc.array(turn, { minLength: 200, maxLength: 200 }), {
      seed: 1,
      numRuns: Number(process.env.RUNS ?? 4),
    });
    for (const [run, turns] of runs.entries()) {
      const game = await start(hostRoom(content, ownInventory, run % 2 ? ownHealth : {}), { seed: run });
      const players = [await game.enter(), await game.enter(), await game.enter()];
      const { population, space, bodies } = game.npcs.zone;
      const [drops, sales] = [game.heard("loot"), game.heard("sold")];
      for (const [index, { line, hurt, ...changes }, seconds] of turns) {
        const { client, player } = players[index];
        Object.assign(player, changes);
        if (line) game.npcs.command(client, line);
        if (hurt) game.npcs.hurt(game.npcs.near(player, 9)[0]?.id, hurt, { by: client });
        if (seconds === undefined) continue;
        await game.advance(seconds);

        for (const { id, world } of players) {
          const here = population.players.get(id);
          const near = here ? space.npcs.near(here, 6).map((npc) => npc.id) : [];
          assert.deepEqual(
            near.filter((npc) => !world.npcs.has(npc)),
            [],
          );
          for (const [npc, { walk }] of world.npcs) assert.equal(walk, game.room.state.world.npcs.get(npc).walk);
          assert.deepEqual([keys(world.sheets), here ? 0 : world.npcs.size], [here ? [id] : [], 0]);
        }
        for (const npc of population.npcs.values()) {
          assert.ok(space.terrain.isOpen(npc.x, npc.y), `${npc.id} is in a wall`);
          assert.ok(npc.holds.every(({ owner }) => population.get(owner)));
        }
        const carried = players.reduce((sum, { player }) => sum + (player.bag.tail ?? 0), 0);
        const lying = [...bodies.byId.values()].reduce((sum, { goods }) => sum + goods.items.size, 0);
        assert.equal(carried + lying + sales.length, drops.length);
      }
      assert.ok(drops.length > 0);
    }
  });
});
