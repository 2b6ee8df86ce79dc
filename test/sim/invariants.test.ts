import assert from "node:assert/strict";
import fc from "fast-check";
import { loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { BUSY_WORLD, randomPlay, SEEDED } from "../support/random-play.js";
import { worldFolder } from "../support/worlds.js";

const RUNS = Number(process.env.RUNS ?? 40);

function assertSound(zone) {
  const { npcs, players } = zone.population;
  const playerTiles = new Set([...players.values()].filter(({ dead }) => !dead).map(({ tile }) => tile));
  const tiles = [...[...npcs.values()].map(({ tile }) => tile), ...playerTiles];
  assert.equal(new Set(tiles).size, tiles.length, "two solid creatures share a tile");
  assert.ok(
    tiles.every((tile) => !zone.space.terrain.blocked[tile]),
    "someone is in a wall",
  );
  for (const npc of npcs.values()) {
    assert.ok(
      npc.holds.every(({ owner }) => players.get(owner)?.dead === false),
      "a hold has outlived its owner",
    );
    assert.ok(!(npc.isHeldBy("dialog") && npc.walk), "an NPC walks during a dialog");
    assert.ok(!(npc.retreating && npc.holds.length > 0), "an NPC fights while immune");
  }
}

describe("under random play", () => {
  for (const diagonals of [false, true]) {
    it(`tiles, holds, deaths and goods stay sound, ${diagonals ? "with" : "without"} diagonals`, () => {
      const content = loadContent(worldFolder({ ...BUSY_WORLD, diagonals }));
      const seen = new Set();
      const property = fc.property(fc.nat(), randomPlay(120), (seed, moves) => {
        const world = testWorld(content, { seed }).watch();
        const players = ["ann", "bob", "cy"].map((name) => world.join(name));
        const bags = players.map(({ bag }) => bag);
        for (const [index, line, seconds] of moves) {
          if (line === "rejoin") {
            players[index].leave();
            bags.push(world.join(players[index].name).bag);
          } else players[index].command(line);
          for (let tick = 0; tick <= seconds * 20; tick++) {
            assertSound(world.zone());
            if (seconds) world.advance(0.05);
          }
        }

        const deaths = world
          .eventsOf("died")
          .map(({ who }) => who)
          .filter((who) => who.includes("#"));
        assert.equal(new Set(deaths).size, deaths.length);
        const holders = [...bags, ...[...world.zone().bodies.byId.values()].map(({ goods }) => goods)];
        const keys = holders.flatMap(({ items }) => [...items].map(({ key }) => key));
        const drops = world.eventsOf("dropped");
        assert.deepEqual([keys.length, new Set(keys).size], Array(2).fill(drops.filter(({ item }) => item).length));
        const sum = (numbers) => numbers.reduce((total, number = 0) => total + number, 0);
        assert.equal(sum(holders.map(({ coins }) => coins.get("copper"))), sum(drops.map(({ count }) => count)));

        for (const player of players) player.leave();
        world.advance(60);
        const { population, minds } = world.zone();
        for (const npc of population.npcs.values()) {
          assert.deepEqual([npc.holds, npc.retreating], [[], false]);
          assert.match(minds.activityOf(npc), npc.name === "post" ? /idle|go home/ : /wander/);
        }
        for (const { type } of world.events) seen.add(type);
      });
      fc.assert(property, { ...SEEDED, numRuns: RUNS });
      for (const type of ["died", "revived", "retreated", "took", "parted", "stopped"]) assert.ok(seen.has(type), type);
    });
  }

  it("any line gives an outcome", () => {
    const world = testWorld(worldFolder(BUSY_WORLD));
    const ann = world.join("ann");
    const word = fc.constantFrom(
      "goto",
      "step",
      "talk",
      "choose",
      "take",
      "approach",
      "look",
      "attack",
      "__proto__",
      "",
    );
    const text = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom("constructor", "1e9 1", "NaN NaN", "#", " take"),
    );
    const property = fc.property(word, text, (first, rest) => {
      const outcome = ann.command(`${first} ${rest}`);
      assert.ok(outcome.ok || (outcome.reason && outcome.message));
    });
    fc.assert(property, { ...SEEDED, numRuns: 2000 });
  });
});
