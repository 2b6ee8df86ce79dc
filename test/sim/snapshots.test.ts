import assert from "node:assert/strict";
import fc from "fast-check";
import { loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { BUSY_WORLD, randomPlay, SEEDED } from "../support/random-play.js";
import { twinWorlds } from "../support/restarts.js";
import { field, RESTLESS, worldFolder } from "../support/worlds.js";

const RUNS = Number(process.env.RUNS ?? 20);
const SEED = Number(process.env.SEED ?? SEEDED.seed);

/** Gives null, but for about one time in `rarity`. */
const sometimes = (value, rarity) => fc.oneof({ arbitrary: fc.constant(null), weight: rarity - 1 }, value);

describe("a zone that is saved and restored", () => {
  it("has its wanderers and patrols walk on as they would have", () => {
    const folder = worldFolder({
      rows: field(12),
      npcs: { rat: { randomMovement: RESTLESS }, cow: { randomMovement: {} }, guard: {} },
      spawns: [
        { npc: "rat", area: [0, 0, 12, 12], count: 20 },
        { npc: "cow", area: [0, 0, 12, 12], count: 10 },
        {
          npc: "guard",
          at: [0, 0],
          patrol: [
            [11, 11],
            [0, 11],
          ],
        },
      ],
    });
    const twins = twinWorlds(loadContent(folder));
    twins.both((world) => world.watch());
    twins.run(25, 0.33);
    for (const kind of ["rat", "cow", "guard"]) assert.ok(twins.restarted.eventsOf("walked", `${kind}#1`).length > 1);
  });

  for (const diagonals of [false, true]) {
    it(`has the same events under random play as one that ran on, ${diagonals ? "with" : "without"} diagonals`, function () {
      this.timeout(RUNS * 5000);
      const content = loadContent(worldFolder({ ...BUSY_WORLD, diagonals }));
      const seen = new Set();
      // For each move: whether a restart follows it, and after how many hundredths of its wait.
      const restarts = fc.array(sometimes(fc.nat(100), 4), { minLength: 120, maxLength: 120 });
      const property = fc.property(
        fc.nat(),
        fc.boolean(),
        randomPlay(120),
        restarts,
        (seed, isWatched, moves, moments) => {
          const twins = twinWorlds(content, seed);
          const players = twins.both((world) => {
            if (isWatched) world.watch();
            return ["ann", "bob", "cy"].map((name) => world.join(name, { operator: name === "cy" }));
          });
          for (const [turn, [index, line, seconds]] of moves.entries()) {
            const outcomes = twins.both((world) => {
              const player = players[world === twins.steady ? 0 : 1][index];
              if (line !== "rejoin") return player.command(line);
              player.leave();
              world.join(player.name);
            });
            assert.deepEqual(outcomes[1], outcomes[0]);
            const before = Math.round(seconds * (moments[turn] ?? 0)) / 100;
            twins.both((world) => world.advance(before));
            if (moments[turn] !== null) twins.restart();
            twins.both((world) => world.advance(seconds - before));
          }
          // Long enough for every fight to end and every body to go.
          twins.both((world) => world.advance(45));
          for (const { type } of twins.steady.events) seen.add(type);
        },
      );
      fc.assert(property, { ...SEEDED, seed: SEED, numRuns: RUNS });
      for (const type of ["died", "revived", "retreated", "took", "parted", "used", "faded", "possessed", "earned"])
        assert.ok(seen.has(type), type);
    });
  }

  it("opens under random play, whatever was edited and however long the server was away", function () {
    this.timeout(RUNS * 5000);
    const { rows, npcs, spawns, abilities } = BUSY_WORLD;
    const { wolf, ...others } = npcs;
    const contents = [
      {},
      { rows: rows.map((row, y) => `${row.slice(0, 9)}#${row.slice(10)}`.replace(/^(.{3})./, y > 0 ? "$1#" : "$1.")) },
      { rows: [...rows, ".".repeat(20)].map((row) => `${row}...`), diagonals: true },
      { npcs: { ...npcs, wolf: { follows: "host", "keep range": 3 }, rat: { isAggressive: true, "flee at": 90 } } },
      { npcs: others, spawns: spawns.filter(({ npc }) => npc !== "wolf") },
      { abilities: { ...abilities, blast: abilities.bash }, spawns: spawns.map((each) => ({ ...each, count: 1 })) },
    ].map((edit) => loadContent(worldFolder({ ...BUSY_WORLD, ...edit })));
    const restart = fc.tuple(fc.nat(contents.length - 1), fc.constantFrom(0, 2, 200, 200_000));
    const restarts = fc.array(sometimes(restart, 8), { minLength: 80 });
    const property = fc.property(fc.nat(), randomPlay(80), restarts, (seed, moves, edits) => {
      const world = testWorld(contents[0], { seed }).watch();
      const players = ["ann", "bob", "cy"].map((name) => world.join(name, { operator: name === "cy" }));
      for (const [turn, [index, line, seconds]] of moves.entries()) {
        players[index].command(line);
        world.advance(seconds);
        if (!edits[turn]) continue;
        const [version, away] = edits[turn];
        world.world.now += away * 1000;
        world.world.restart(contents[version]);
        const { population, space } = world.zone();
        for (const { id, x, y, tile, holds } of population.everyone()) {
          assert.ok(space.terrain.isOpen(x, y) && space.terrain.spotAt(x, y).tile === tile, `${id} is off the map`);
          assert.ok(
            holds.every(({ owner }) => population.get(owner)),
            `${id} is held by someone who has gone`,
          );
        }
      }
      for (const player of players) player.leave();
      const { npcs } = world.zone().population;
      const busy = new Set(npcs.values());
      world.advanceUntil(() => {
        for (const npc of busy) if (!npc.present || (npc.holds.length === 0 && !npc.retreating)) busy.delete(npc);
        return busy.size === 0;
      }, 300);
      assert.deepEqual(world.eventsOf("failed"), []);
    });
    fc.assert(property, { ...SEEDED, seed: SEED, numRuns: RUNS });
  });
});
