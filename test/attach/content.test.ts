import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { loadContent } from "../../server/index.js";
import { field, tiledMap, worldFolder } from "../support/worlds.js";
import { hostRoom, keys, tileOf, useRooms } from "./support.js";

const town = () =>
  worldFolder({
    npcs: { cook: {}, bat: {} },
    spawns: [{ npc: "cook", at: [6, 6] }],
    doors: { down: { at: [6, 5], to: "cave/up" } },
    zones: { cave: { spawns: [{ npc: "bat", at: [1, 1] }], doors: { up: { at: [3, 3], to: "here/down" } } } },
  });
const rename = (folder, name) => writeFileSync(`${folder}/npcs/cook.lpml`, JSON.stringify({ name }));

describe("a content folder in a game's own room", () => {
  const start = useRooms();

  it("tells the game of a door to another zone, and leaves the journey to it", async () => {
    const game = await start(hostRoom(town(), (_, { zone }) => ({ zone })));
    const travels = game.heard("travel");
    const ann = await game.enter();
    ann.player.x = 6;
    await game.advance(5);
    assert.deepEqual([travels, tileOf(game, ann)], [[{ client: ann.client, zone: "cave", x: 3, y: 3 }], [6, 5]]);

    const cave = await game.createRoom({ zone: "cave" });
    cave.npcs.on("travel", (travel) => travels.push(travel));
    const below = await game.enter({ x: 3, y: 3 }, cave);
    await game.advance(5);
    assert.deepEqual([keys(below.world.npcs), travels.length], [["bat#1"], 1]);
  });

  it("is reloaded for every room at once, and keeps the last good version", async () => {
    const folder = town();
    const game = await start(hostRoom(folder));
    const both = [await game.enter(), await game.enter({}, await game.createRoom())];
    for (const [name, isLoaded] of [
      ["chef", true],
      [5, false],
    ]) {
      rename(folder, name);
      assert.equal(game.npcs.reload(), isLoaded);
      await game.settle();
      assert.deepEqual(
        both.map(({ world }) => world.npcs.get("cook#1").name),
        ["chef", "chef"],
      );
    }
    assert.match(game.logged().join(), /cook\.lpml:1:\d+: .*last good version/s);
  });

  it("leaves a player where the game has them when a wall is built there", async () => {
    const folder = town();
    const game = await start(hostRoom(folder));
    const moves = game.heard("move");
    const ann = await game.enter({ x: 15, y: 15 });
    const rows = field(20).map((row, y) => (y > 12 ? "#".repeat(20) : row));
    writeFileSync(`${folder}/zones/here/map.tmj`, JSON.stringify(tiledMap(rows)));
    game.npcs.reload();
    await game.advance(1);
    assert.deepEqual([tileOf(game, ann), moves, keys(ann.world.npcs)], [[15, 15], [], ["cook#1"]]);
  });

  it("plays on if its zone is removed", async () => {
    const folder = worldFolder({ npcs: { bat: {} }, zones: { cave: { spawns: [{ npc: "bat", at: [1, 1] }] } } });
    const game = await start(hostRoom(folder, { zone: "cave" }));
    const ann = await game.enter();
    rmSync(`${folder}/zones/cave`, { recursive: true });
    game.npcs.reload();
    await game.advance(1);
    assert.deepEqual(keys(ann.world.npcs), ["bat#1"]);
    assert.match(game.logged().join(), /the zone "cave" has gone/);
  });

  it("takes what is saved while it is watched, and what was saved before", async () => {
    const folder = town();
    const content = loadContent(folder);
    rename(folder, "chef");
    const game = await start(hostRoom(content, { watch: true }));
    const { world } = await game.enter();
    assert.equal(world.npcs.get("cook#1").name, "chef");
    // The watcher takes a moment to start, so the file is saved until it is noticed.
    const saving = setInterval(() => rename(folder, "baker"), 250);
    await new Promise((resolve) => game.npcs.zone.reloaded.on(resolve)).finally(() => clearInterval(saving));
    await game.settle();
    assert.equal(world.npcs.get("cook#1").name, "baker");
  });
});
