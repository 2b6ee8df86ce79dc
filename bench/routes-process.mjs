// One finder answers one map's queries, from nothing but its tiles. They come on standard input, serialized by V8:
// node bench/routes-process.mjs FINDER warm|cold
import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { checkedLength } from "./routes-grids.mjs";

const WARM_UP_MS = 1200;
/** Each prepares the map afresh. */
const ROUNDS = 3;

/** Each loads its code and gives a function that prepares a map, which gives `find`, and `lengthOf` for its answers. */
const FINDERS = {
  async populace() {
    const { Paths } = await import("../dist/server/sim/core/space/paths.js");
    const { Terrain } = await import("../dist/server/sim/core/space/terrain.js");
    return (plan) => {
      const terrain = new Terrain(plan);
      const paths = new Paths({ terrain, cells: plan.blocked });
      const find = ({ from, to }) => {
        if (!terrain.areJoined(from, to)) return [];
        const search = paths.anywhere(terrain.spot(from), terrain.spot(to));
        for (;;) {
          const { done, value } = search.next();
          if (done) return value;
        }
      };
      return { find, lengthOf: (query, path) => checkedLength(plan, query, path) };
    };
  },

  async easystarjs() {
    const { default: EasyStar } = await import("easystarjs");
    return (plan) => {
      const { width, height, blocked } = plan;
      const finder = new EasyStar.js();
      finder.setGrid(Array.from({ length: height }, (_, y) => [...blocked.subarray(y * width, (y + 1) * width)]));
      finder.setAcceptableTiles([0]);
      finder.enableSync();
      finder.disableCornerCutting();
      if (plan.diagonals) finder.enableDiagonals();
      const find = ({ from, to }) => {
        let path;
        finder.findPath(from % width, (from / width) | 0, to % width, (to / width) | 0, (found) => {
          path = found;
        });
        finder.calculate();
        return path;
      };
      const tilesOf = (path) => path.slice(1).map(({ x, y }) => y * width + x);
      return { find, lengthOf: (query, path) => checkedLength(plan, query, tilesOf(path)) };
    };
  },

  async "l1-path-finder"() {
    const { default: createPlanner } = await import("l1-path-finder");
    const { default: ndarray } = await import("ndarray");
    return ({ width, height, blocked }) => {
      const planner = createPlanner(ndarray(blocked, [height, width]));
      const find = ({ from, to }) => planner.search((from / width) | 0, from % width, (to / width) | 0, to % width, []);
      return { find, lengthOf: (_query, length) => length };
    };
  },
};

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Has V8 compile a finder's code, on copies of the map that are turned upside down and then thrown away. */
function warmUp(prepare, plan, queries) {
  const blocked = plan.blocked.toReversed();
  const last = blocked.length - 1;
  const turned = queries.map(({ from, to }) => ({ from: last - from, to: last - to }));
  for (const end = cpuMs() + WARM_UP_MS; cpuMs() < end; ) {
    const { find } = prepare({ ...plan, blocked });
    for (const query of turned) if (cpuMs() < end) find(query);
  }
}

const [finder, code] = process.argv.slice(2);
const given = deserialize(readFileSync(0));
const plan = { ...given.plan };
// Of the same shape as the warm-up's, or V8 would compile each finder again.
const queries = given.queries.map(({ from, to }) => ({ from: from | 0, to: to | 0 }));
const prepare = await FINDERS[finder]();
if (code === "warm") warmUp(prepare, plan, queries);
// Lets V8's threads finish with what came before.
await new Promise((resolve) => setTimeout(resolve, 100));

const rounds = Array.from({ length: code === "warm" && finder !== "easystarjs" ? ROUNDS : 1 }, () => {
  const start = cpuMs();
  const { find } = prepare(plan);
  const prepared = cpuMs();
  for (const query of queries) find(query);
  return { totalMs: cpuMs() - start, prepareMs: prepared - start };
});
const middle = rounds.sort((a, b) => a.totalMs - b.totalMs)[rounds.length >> 1];

// No finder's answers are kept while it is timed, so they are asked for again.
const { find, lengthOf } = prepare(plan);
const lengths = given.measured.map((index) => lengthOf(queries[index], find(queries[index])));
console.log(JSON.stringify({ ...middle, lengths }));
