import assert from "node:assert/strict";
import fc from "fast-check";
import FlatQueue from "flatqueue";
import { checkedLength, readGrid, shortestLength } from "../../bench/routes-grids.mjs";
import { Paths } from "../../server/sim/core/space/paths.js";
import { fixedRoute, Routes } from "../../server/sim/core/space/routes.js";
import { Terrain } from "../../server/sim/core/space/terrain.js";
import { describeWithData } from "../support/shared-data.js";

const RUNS = { seed: 7, numRuns: 150 };

/** A map of scattered walls and long ones, and pairs of tiles that a walk joins. */
const maps = fc
  .record({
    width: fc.integer({ min: 1, max: 90 }),
    height: fc.integer({ min: 1, max: 90 }),
    diagonals: fc.boolean(),
    wallShare: fc.constantFrom(0, 0.05, 0.2, 0.35),
    longWalls: fc.nat(12),
    seed: fc.integer({ min: 1, max: 2 ** 30 }),
  })
  .map(({ width, height, diagonals, wallShare, longWalls, seed }) => {
    const below = (limit) => {
      seed = (seed * 48_271) % 0x7fffffff;
      return seed % limit;
    };
    const blocked = Uint8Array.from({ length: width * height }, () => (below(100) < wallShare * 100 ? 1 : 0));
    for (let wall = 0; wall < longWalls; wall++) {
      const [first, step, length] = [below(blocked.length), below(2) ? 1 : width, below(50)];
      for (let index = 0; index < length; index++) blocked[first + index * step] = 1;
    }
    const plan = { width, height, blocked, diagonals };
    const terrain = new Terrain(plan);
    const queries = Array.from({ length: 20 }, (_, index) => {
      const from = below(blocked.length);
      const near = from + below(9) - 4 + (below(9) - 4) * width;
      return { from, to: index % 3 ? below(blocked.length) : near };
    });
    return { plan, queries: queries.filter(({ from, to }) => blocked[to] === 0 && terrain.areJoined(from, to)) };
  });

function dijkstra(terrain, { from, to }) {
  const lengths = new Float64Array(terrain.blocked.length).fill(Infinity);
  const queue = new FlatQueue<number>();
  lengths[from] = 0;
  for (let tile = from; tile !== to; tile = queue.pop()) {
    const spot = terrain.spot(tile);
    for (const dx of [-1, 0, 1]) {
      for (const dy of [-1, 0, 1]) {
        const [next, length] = [tile + dx + dy * terrain.width, lengths[tile] + Math.hypot(dx, dy)];
        if (!terrain.canStep(spot, dx, dy) || length >= lengths[next]) continue;
        lengths[next] = length;
        queue.push(next, length);
      }
    }
  }
  return lengths[to];
}

/** Runs searches a slice each in turn, as a zone does. */
function finishAll(searches) {
  const results = searches.map(() => ({ path: undefined, slices: 0 }));
  while (results.some(({ path }) => !path)) {
    for (const [index, result] of results.entries()) {
      if (result.path) continue;
      result.path = searches[index].next().value;
      result.slices++;
    }
  }
  return results;
}

const routeOn = (terrain, { from, to }) => fixedRoute(terrain, terrain.spot(from), terrain.spot(to));
const searchOn = (routes, terrain, { from, to }) => routes.find(terrain.spot(from), terrain.spot(to));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** A square with a wall down the middle that is open only at the bottom, and the query that goes round it. */
function divided(size) {
  const blocked = new Uint8Array(size * size);
  for (let y = 0; y < size - 1; y++) blocked[y * size + size / 2] = 1;
  return { plan: { width: size, height: size, blocked, diagonals: true }, query: { from: 0, to: size - 1 } };
}

describe("routes on random maps", () => {
  it("take only legal steps, cut no corner, and are close to the shortest", () => {
    const ratios = [];
    const property = fc.property(maps, ({ plan, queries }) => {
      const terrain = new Terrain(plan);
      for (const query of queries) {
        const shortest = dijkstra(terrain, query);
        const [{ path }] = finishAll([searchOn(Routes.of(terrain), terrain, query)]);
        for (const length of [path, routeOn(terrain, query)].map((tiles) => checkedLength(plan, query, tiles))) {
          assert.ok(length <= shortest * 1.2 + 10, `${length} where ${shortest} would do`);
          if (shortest > 0) ratios.push(length / shortest);
        }
      }
    });
    fc.assert(property, RUNS);
    assert.ok(ratios.length > 2000 && mean(ratios) < 1.03, `${ratios.length} routes, ${mean(ratios)} of the shortest`);
  });

  it("are the same whatever was asked before, and whatever was done to the answers", () => {
    const property = fc.property(maps, ({ plan, queries }) => {
      const used = new Terrain(plan);
      for (const query of queries.toReversed()) routeOn(used, query).fill(-1);
      for (const query of queries) assert.deepEqual(routeOn(used, query), routeOn(new Terrain(plan), query));
    });
    fc.assert(property, RUNS);
  });
});

describe("a search for a route", () => {
  it("goes round a post between two chunks, and not by way of a portal", () => {
    const blocked = new Uint8Array(32 * 32);
    blocked[8 * 32 + 14] = 1;
    const terrain = new Terrain({ width: 32, height: 32, blocked });
    assert.equal(routeOn(terrain, { from: 8 * 32 + 13, to: 8 * 32 + 17 }).length, 6);
  });

  it("has the same path and slices alone, among others, again, and when the cache overflows", () => {
    const { plan, query } = divided(256);
    const terrain = new Terrain(plan);
    const queries = [query, { from: 200, to: 3 }, { from: 256 * 40, to: 256 * 9 + 140 }];
    const alone = queries.flatMap((each) => finishAll([searchOn(new Routes(terrain), terrain, each)]));
    assert.ok(alone[0].slices > 1);
    for (const routes of [new Routes(terrain), new Routes(terrain, 4)]) {
      searchOn(routes, terrain, queries[1]).next();
      for (let round = 0; round < 2; round++) {
        assert.deepEqual(finishAll(queries.map((each) => searchOn(routes, terrain, each))), alone);
      }
    }
  });

  it("reads no more of a map of 4,096 by 4,096 tiles than a slice needs", () => {
    const { plan, query } = divided(4096);
    let reads = 0;
    const count = (tiles, key) => {
      reads++;
      return tiles[key];
    };
    const terrain = new Terrain({ ...plan, blocked: new Proxy(plan.blocked, { get: count }) });
    const search = searchOn(Routes.of(terrain), terrain, query);
    assert.equal(reads, 0);
    for (let slice = 1; slice <= 10; slice++) {
      assert.equal(search.next().done, false);
      assert.ok(reads < 120_000 * slice, `${reads} tiles in ${slice} slices`);
    }
  });

  it("fails plainly between two regions", () => {
    const terrain = new Terrain({ width: 40, height: 1, blocked: new Uint8Array(40).fill(1, 20, 21) });
    assert.throws(() => routeOn(terrain, { from: 0, to: 39 }), /no route joins/);
  });
});

describeWithData("routes on real grids @slow", "grids", (dir) => {
  for (const name of ["arena", "den312d", "brc202d", "16room_000", "maze512-1-0"]) {
    for (const diagonals of [false, true]) {
      it(`${name}${diagonals ? " with diagonals" : ""}: legal, and on average within 5% of the shortest`, () => {
        const { plan, queries } = readGrid(dir, name, diagonals);
        const terrain = new Terrain(plan);
        const paths = new Paths({ terrain, cells: plan.blocked });
        const [walked, fixed] = [[], []];
        // Without diagonals each length takes a search of the whole map, so those are a sample.
        for (const query of queries.filter((_, index) => diagonals || index % 4 === 0)) {
          const shortest = shortestLength(plan, query);
          const [{ path }] = finishAll([paths.anywhere(terrain.spot(query.from), terrain.spot(query.to))]);
          walked.push(checkedLength(plan, query, path) / shortest);
          fixed.push(checkedLength(plan, query, routeOn(terrain, query)) / shortest);
        }
        for (const ratios of [walked, fixed]) {
          assert.ok(Math.min(...ratios) > 0.999 && mean(ratios) <= 1.05, `${mean(ratios)} times the shortest`);
        }
      });
    }
  }
});
