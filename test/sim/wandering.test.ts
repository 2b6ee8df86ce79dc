import assert from "node:assert/strict";
import { field, makeWorld, RESTLESS, where } from "../support/worlds.js";

const deerAt = (at, randomMovement, rest = {}) => ({
  npcs: { deer: { randomMovement } },
  spawns: [{ npc: "deer", at }],
  ...rest,
});
const tilesWalked = (world, who) => new Set(world.eventsOf("walked", who).flatMap(({ path }) => path.map(String)));

function waitsOf(world) {
  const walks = world.eventsOf("walked");
  return walks.slice(1).map(({ t }, index) => t - walks[index].t - walks[index].path.length / 4);
}

describe("wandering", () => {
  it("uses the whole square round the spawn tile, edges included, and nothing else", () => {
    const world = makeWorld(deerAt([10, 10], { ...RESTLESS, maxTiles: 2 })).watch();
    world.advance(600);
    const square = [8, 9, 10, 11, 12].flatMap((x) => [8, 9, 10, 11, 12].map((y) => `${x},${y}`));
    assert.deepEqual([...tilesWalked(world)].sort(), square.sort());
  });

  it("by default goes 3 tiles, and waits 3 to 8 seconds from the end of each walk", () => {
    const world = makeWorld(deerAt([10, 10], {})).watch();
    world.advance(3600);
    const waits = waitsOf(world);
    assert.equal(tilesWalked(world).size, 49);
    assert.ok(Math.min(...waits) > 2.999 && Math.min(...waits) < 3.1, `shortest ${Math.min(...waits)}`);
    assert.ok(Math.max(...waits) < 8.001 && Math.max(...waits) > 7.9, `longest ${Math.max(...waits)}`);
  });

  it("takes one delay alone, even past the other's default", () => {
    const world = makeWorld(deerAt([10, 10], { maxDelay: 1000 })).watch();
    world.advance(60);
    assert.deepEqual(new Set(waitsOf(world).map((wait) => wait.toFixed(2))), new Set(["1.00"]));
  });

  it("waits again after targetAttempts failures", () => {
    const rows = ["#######", "#######", "#######", "###..##", "#######", "#######", "#######"];
    const walksWith = (targetAttempts) => {
      const world = makeWorld(deerAt([3, 3], { minDelay: 2000, maxDelay: 2000, targetAttempts }, { rows })).watch();
      world.advance(2000);
      return world.eventsOf("walked").length;
    };
    // One tile in 49 can be walked to, and there are up to 1,000 turns.
    assert.ok(walksWith(1) > 5 && walksWith(1) < 45);
    assert.ok(walksWith(100) > 700);
  });

  it("goes round walls, but never by a path that leaves the area", () => {
    const rows = [".......", "...#...", "...#...", "...#...", "...#...", "...#...", "......."];
    const reaches = (maxTiles) => {
      const world = makeWorld(deerAt([2, 3], { ...RESTLESS, maxTiles }, { rows })).watch();
      world.advance(600);
      return world.eventsOf("walked").some(({ from, path }) => from[0] < 3 && path.at(-1)[0] > 3);
    };
    assert.deepEqual([reaches(2), reaches(3)], [false, true]);
  });

  it("Unreachable target: uses only reachable tiles, and stands still when boxed in", () => {
    const world = makeWorld({
      rows: ["..#..###", "..#..#.#", "..#..###"],
      npcs: { deer: { randomMovement: { maxTiles: 4, minDelay: 0, maxDelay: 0 } } },
      spawns: [
        { npc: "deer", at: [1, 1] },
        { npc: "deer", at: [6, 1] },
      ],
    }).watch();
    const [free, boxed] = [world.npc("deer#1"), world.npc("deer#2")];
    for (let tick = 0; tick < 12_000; tick++) {
      const [x, y] = where(free);
      world.advance(0.01);
      assert.ok(Math.abs(free.x - x) + Math.abs(free.y - y) <= 1 && free.x < 2, `it went to ${where(free)}`);
      assert.deepEqual(where(boxed), [6, 1]);
    }
    assert.deepEqual([...tilesWalked(world, "deer#1")].sort(), ["0,0", "0,1", "0,2", "1,0", "1,1", "1,2"]);
    assert.deepEqual(world.eventsOf("walked", "deer#2"), []);
  });

  it("roams a wide area", () => {
    const world = makeWorld(deerAt([60, 60], { ...RESTLESS, maxTiles: 50 }, { rows: field(120) })).watch();
    world.advance(600);
    const xs = [...tilesWalked(world)].map((tile) => Number.parseInt(tile, 10));
    assert.ok(Math.min(...xs) >= 10 && Math.min(...xs) < 25 && Math.max(...xs) <= 110 && Math.max(...xs) > 95);
  });

  it("drops its path when the next tile is taken", () => {
    const world = makeWorld(deerAt([0, 0], { maxTiles: 8 }, { rows: field(9, 1) })).watch();
    world.advanceUntil(() => world.eventsOf("walked").at(-1)?.path.length > 3);
    const { path } = world.eventsOf("walked").at(-1);
    world.join("ann", { at: path[2] });
    world.advance(2);
    assert.deepEqual(world.eventsOf("stopped").map(where), [path[1]]);
  });

  it("walks back to its spawn tile when pushed out of its area", () => {
    const world = makeWorld({ rows: field(7, 3), npcs: { post: {} }, spawns: [{ npc: "post", at: [3, 1] }] });
    const ann = world.join("ann", { at: [0, 1] });
    ann.command("goto 6 1");
    world.advanceUntil(() => world.npc("post#1").y !== 1);
    world.advance(5);
    assert.deepEqual(
      [where(ann.creature), where(world.npc("post#1"))],
      [
        [6, 1],
        [3, 1],
      ],
    );
  });

  it("keeps off doors", () => {
    const world = makeWorld(deerAt([10, 10], RESTLESS, { doors: { well: { at: [11, 10], to: "here" } } })).watch();
    world.advance(600);
    assert.equal(tilesWalked(world).size, 48);
    assert.ok(!tilesWalked(world).has("11,10"));
  });

  it("gives the same events for the same seed, and others for another", () => {
    const run = (seed) => {
      const world = makeWorld(deerAt([10, 10], RESTLESS), seed).watch();
      world.advance(60);
      return world.events;
    };
    assert.deepEqual(run(7), run(7));
    assert.notDeepEqual(run(7), run(8));
  });
});
