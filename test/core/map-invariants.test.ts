import assert from "node:assert/strict";
import fc from "fast-check";
import { checkedLength, shortestLength } from "../../bench/routes-grids.mjs";
import { loadContent } from "../../server/index.js";
import { Random } from "../../server/sim/core/random.js";
import { fixedRoute } from "../../server/sim/core/space/routes.js";
import { Terrain } from "../../server/sim/core/space/terrain.js";
import { complete } from "../../server/sim/core/steps.js";
import { twinWorlds } from "../support/restarts.js";
import { RESTLESS } from "../support/worlds.js";
import { assertBodiesFit, mapFolder } from "./maps.js";

const runs = (usual) => ({ seed: 19, numRuns: Number(process.env.RUNS ?? usual), endOnFailure: true });
const SHAPES = [1, 2, 3].flatMap((size) => ["walk", "fly", "phase"].map((moves) => ({ size, moves })));

function randomBox(random, { width, height }, longest) {
  const [left, top] = [random.below(width), random.below(height)];
  const [across, down] = random
    .pick([
      [0, 0],
      [longest, 0],
      [0, longest],
      [4, 4],
    ])
    .map((most) => random.below(most + 1));
  return { left, top, right: Math.min(width - 1, left + across), bottom: Math.min(height - 1, top + down) };
}

describe("whatever is done to a map", () => {
  it("its regions and routes are those of a fresh search, and its original's are as they were", () => {
    const side = fc.integer({ min: 1, max: 90 });
    const property = (width, height, diagonals, wallShare, shape, seed) => {
      const random = new Random(`${seed}`);
      const blocked = Uint8Array.from({ length: width * height }, () => (random.below(100) < wallShare ? 1 : 0));
      const original = new Terrain({ width, height, blocked, diagonals });
      const kinds = Array.from(blocked, (wall) => (wall ? "wall" : "open"));
      const drawn = [...kinds];
      const compare = (mended, tiles) => {
        const opaque = Uint8Array.from(tiles, (kind) => (kind === "wall" ? 1 : 0));
        const walls = Uint8Array.from(tiles, (kind) => (kind === "open" ? 0 : 1));
        const fresh = new Terrain({ width, height, diagonals, opaque, blocked: walls }).for(shape);
        assert.ok(fresh.blocked.every((wall, tile) => (wall === 1) === mended.stops(shape, tile)));
        for (let query = 0; query < 5; query++) {
          const [from, to] = [random.below(tiles.length), random.below(tiles.length)];
          const isOpen = !fresh.blocked[from] && !fresh.blocked[to];
          const isJoined = isOpen && shortestLength({ ...fresh, diagonals: false }, { from, to }) < Infinity;
          assert.equal(mended.for(shape).areJoined(from, to), isJoined);
          if (!isJoined) continue;
          const path = complete(fixedRoute(mended.for(shape), fresh.spot(from), fresh.spot(to)));
          assert.deepEqual(path, complete(fixedRoute(fresh, fresh.spot(from), fresh.spot(to))));
          checkedLength(fresh, { from, to }, path);
        }
      };
      compare(original, drawn);
      const terrain = original.copy();
      for (let change = 0; change < 12; change++) {
        const [box, kind] = [randomBox(random, terrain, 90), random.pick(["open", "wall", "seeThrough"])];
        terrain.set(box, (tile) => (kinds[tile] = kind));
        compare(terrain, kinds);
      }
      compare(original, drawn);
    };
    const shape = fc.oneof(fc.constant(SHAPES[0]), fc.constantFrom(...SHAPES));
    fc.assert(fc.property(side, side, fc.boolean(), fc.constantFrom(0, 5, 30), shape, fc.nat(), property), runs(40));
  });

  it("no body is in a wall that stops it or in another, and a restart changes nothing", () => {
    const property = (seed, diagonals) => {
      const random = new Random(`${seed}`);
      const cell = (x, y) => (x < 6 || y < 4 ? "." : random.pick([..."............#~"]));
      const rows = Array.from({ length: 16 }, (_, y) => Array.from({ length: 24 }, (_, x) => cell(x, y)).join(""));
      const keys = (index) => ({
        ...{
          randomMovement: index % 2 ? RESTLESS : { maxTiles: 5, maxDelay: 3000 },
          isAggressive: random.below(2) > 0,
        },
        ...{ damage: 0.1, toughness: 0.1, leash: 8, fleeAt: 30 },
      });
      const npcs = Object.fromEntries(SHAPES.map((shape, index) => [`kind${index}`, { ...shape, ...keys(index) }]));
      const spawns = Object.keys(npcs).map((npc) => ({ npc, area: [0, 0, 24, 16], respawn: 2 }));
      const twins = twinWorlds(loadContent(mapFolder({ rows, npcs, spawns, diagonals, start: [[0, 0]] })), seed);
      const players = twins.both((world) => world.join("ann"));
      for (let turn = 0; turn < 60; turn++) {
        const [box, isBlocked] = [randomBox(random, { width: 24, height: 16 }, 12), random.below(2) > 0];
        const line = random.pick([`goto ${random.below(24)} ${random.below(16)}`, `attack kind${random.below(9)}`]);
        if (turn % 6 === 5) twins.restart({ readsFolder: false });
        twins.both((world) => {
          const zone = world.zone("here");
          if (turn % 2) zone.walls.set(box, isBlocked);
          if (turn % 5 === 0) players[world === twins.steady ? 0 : 1].command(line);
          for (let step = 0; step < 4; step++) {
            assertBodiesFit(zone);
            world.advance(0.12);
          }
          for (const { x, y } of zone.bodies.byId.values()) assert.ok(zone.space.terrain.isOpen(x, y));
        });
      }
      assert.deepEqual(twins.steady.eventsOf("failed"), []);
    };
    fc.assert(fc.property(fc.nat(), fc.boolean(), property), runs(6));
  });
});
