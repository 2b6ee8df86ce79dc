import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import {
  checkedLength,
  drawQueries,
  generatePlan,
  readGrid,
  seeded,
  shortestLength,
} from "../../bench/routes-grids.mjs";
import { boxAround, contains, overlap } from "../../server/sim/core/space/geometry.js";
import { ANYTHING, ONE_NPC } from "../../server/sim/core/space/occupancy.js";
import { Paths } from "../../server/sim/core/space/paths.js";
import { fixedRoute, Routes } from "../../server/sim/core/space/routes.js";
import { Terrain } from "../../server/sim/core/space/terrain.js";
import { complete } from "../../server/sim/core/steps.js";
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
    const below = seeded(seed);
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

const routeOn = (terrain, { from, to }) => complete(fixedRoute(terrain, terrain.spot(from), terrain.spot(to)));
const searchOn = (routes, terrain, { from, to }) => routes.find(terrain.spot(from), terrain.spot(to));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** A maze, and a query from one corner to the other. */
function maze(side, diagonals = true) {
  return { plan: generatePlan("maze-1", { side, diagonals }), query: { from: side + 1, to: side * (side - 1) - 2 } };
}

describe("routes on random maps", () => {
  it("take only legal steps, cut no corner, and are close to the shortest", () => {
    const ratios = [];
    const property = fc.property(maps, ({ plan, queries }) => {
      const terrain = new Terrain(plan);
      for (const query of queries) {
        const shortest = shortestLength(plan, query);
        const [{ path }] = finishAll([searchOn(Routes.of(terrain), terrain, query)]);
        for (const length of [path, routeOn(terrain, query)].map((tiles) => checkedLength(plan, query, tiles))) {
          assert.ok(length <= shortest * 1.1, `${length} where ${shortest} would do`);
          if (shortest > 0) ratios.push(length / shortest);
        }
      }
    });
    fc.assert(property, RUNS);
    assert.ok(ratios.length > 2000 && mean(ratios) < 1.01, `${ratios.length} routes, ${mean(ratios)} of the shortest`);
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

describe("a wanderer's path", () => {
  it("is legal, stays in its bounds, and meets nobody and no tile twice", () => {
    let found = 0;
    const property = fc.property(maps, fc.nat(3), ({ plan, queries }, margin) => {
      const terrain = new Terrain(plan);
      const cells = Uint16Array.from(plan.blocked, (wall, tile) => wall || (tile % 11 === 0 ? ONE_NPC : 0));
      const paths = new Paths({ terrain, cells });
      for (const query of queries.filter(({ to }) => !cells[to])) {
        const [from, to] = [terrain.spot(query.from), terrain.spot(query.to)];
        const bounds = overlap(boxAround(from, to, margin), terrain.bounds);
        const path = paths.inside(bounds, from, to, ANYTHING);
        if (!path) continue;
        found++;
        checkedLength(plan, query, path);
        assert.equal(new Set([query.from, ...path]).size, path.length + 1);
        for (const { x, y, tile } of path.map((each) => terrain.spot(each)))
          assert.ok(contains(bounds, x, y) && !cells[tile]);
      }
    });
    fc.assert(property, RUNS);
    assert.ok(found > 500, `${found} paths`);
  });
});

describe("a search for a route", () => {
  it("goes round a post by the shortest way", () => {
    const blocked = new Uint8Array(32 * 32);
    blocked[8 * 32 + 14] = 1;
    const terrain = new Terrain({ width: 32, height: 32, blocked });
    assert.equal(routeOn(terrain, { from: 8 * 32 + 13, to: 8 * 32 + 17 }).length, 6);
  });

  it("has the same path and slices alone, among others, again, and when the cache overflows", () => {
    const { plan, query } = maze(401);
    const terrain = new Terrain(plan);
    const queries = [query, { from: 401 + 399, to: 401 + 3 }, { from: 401 * 41 + 1, to: 401 * 9 + 141 }];
    const alone = queries.flatMap((each) => finishAll([searchOn(new Routes(terrain), terrain, each)]));
    assert.ok(alone[0].slices > 1);
    for (const routes of [new Routes(terrain), new Routes(terrain, 4)]) {
      searchOn(routes, terrain, queries[1]).next();
      for (let round = 0; round < 2; round++) {
        assert.deepEqual(finishAll(queries.map((each) => searchOn(routes, terrain, each))), alone);
      }
    }
  });

  for (const diagonals of [false, true]) {
    it(`scans little of a large map in one slice, ${diagonals ? "with" : "without"} diagonals`, () => {
      const { plan, query } = maze(1001, diagonals);
      const terrain = new Terrain(plan);
      let scans = 0;
      for (const lines of [terrain.rows, terrain.columns]) {
        const scan = lines.scan.bind(lines);
        lines.scan = (...args) => {
          scans++;
          return scan(...args);
        };
      }
      const search = searchOn(Routes.of(terrain), terrain, query);
      for (let slice = 1; slice <= 5; slice++) {
        assert.equal(search.next().done, false);
        assert.ok(scans > 0 && scans < 40_000 * slice, `${scans} scans in ${slice} slices`);
      }
    });
  }

  it("shares one cache while a map is in use, and lets it go afterwards", async () => {
    setFlagsFromString("--expose-gc");
    const collect = async () => {
      await setImmediate();
      runInNewContext("gc")();
    };
    const terrain = new Terrain(maze(41).plan).copy();
    const users = [Routes.of(terrain)];
    const cache = new WeakRef(users[0]);
    await collect();
    assert.ok(Routes.of(terrain) === users.pop());
    await collect();
    assert.equal(cache.deref(), undefined);

    // The next cache follows changes as the first did.
    const { query } = maze(41);
    const before = routeOn(terrain, query);
    terrain.set({ left: 1, top: 1, right: 39, bottom: 20 }, () => "open");
    const { width, height, blocked, diagonals } = terrain;
    assert.notDeepEqual(routeOn(terrain, query), before);
    assert.deepEqual(routeOn(terrain, query), routeOn(new Terrain({ width, height, blocked, diagonals }), query));
  });

  it("fails plainly between two regions", () => {
    const terrain = new Terrain({ width: 40, height: 1, blocked: new Uint8Array(40).fill(1, 20, 21) });
    assert.throws(() => routeOn(terrain, { from: 0, to: 39 }), /no route joins/);
  });
});

describe("routes on generated maps", () => {
  for (const name of ["rooms-8", "rooms-32", "maze-2", "maze-16", "trees-15"]) {
    it(`${name}: legal, and on average within 3% of the shortest`, () => {
      for (const diagonals of [false, true]) {
        const plan = generatePlan(name, { side: 100, diagonals });
        const terrain = new Terrain(plan);
        const ratios = drawQueries(plan).map(
          (query) => checkedLength(plan, query, routeOn(terrain, query)) / query.shortest,
        );
        assert.ok(Math.min(...ratios) > 0.999 && mean(ratios) <= 1.03, `${mean(ratios)} times the shortest`);
      }
    });
  }
});

describeWithData("routes on real grids @slow", "grids", (dir) => {
  for (const name of ["arena", "den312d", "brc202d", "16room_000", "maze512-1-0"]) {
    for (const diagonals of [false, true]) {
      it(`${name}${diagonals ? " with diagonals" : ""}: legal, and on average within 3% of the shortest`, () => {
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
          assert.ok(Math.min(...ratios) > 0.999 && mean(ratios) <= 1.03, `${mean(ratios)} times the shortest`);
        }
      });
    }
  }
});
