// Long routes against l1-path-finder and plain easystarjs, each in a fresh process. ROUTES_SEED draws other maps and
// queries, and ROUTES_DIR names a folder of other Moving AI maps.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { serialize } from "node:v8";
import { report } from "./harness.mjs";
import { drawQueries, generatePlan, readGrid, shortestLength } from "./routes-grids.mjs";

const DATA = fileURLToPath(new URL("../../shared/data/grids", import.meta.url));
const PROCESS = fileURLToPath(new URL("routes-process.mjs", import.meta.url));
const MAPS = ["brc202d", "16room_000", "maze512-1-0"];
const GENERATED = ["rooms-8", "rooms-32", "rooms-64", "maze-2", "maze-8", "maze-32", "trees-15"];
const SEED = Number(process.env.ROUTES_SEED ?? 1);

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

function compare(name, { plan, queries = drawQueries(plan, SEED) }, { withEasystar = false } = {}) {
  // A length that is not known takes a search of the whole map, so those are a sample.
  const measured = [...queries.keys()].filter((index) => queries[index].shortest || index % 4 === 0);
  const shortest = measured.map((index) => shortestLength(plan, queries[index]));
  const input = serialize({ plan, queries, measured });
  const run = (finder, code = "warm") => JSON.parse(execFileSync(process.execPath, [PROCESS, finder, code], { input }));
  const excess = ({ lengths }) =>
    Math.max(0, Math.round(1e4 * (mean(lengths.map((length, index) => length / shortest[index])) - 1)) / 100);

  const moves = plan.diagonals ? "diagonal" : "four-way";
  console.log(`${name}, ${moves}: CPU ms for ${queries.length} routes, with all preparation`);
  const ours = run("populace");
  // It knows no diagonals, so it answers the same queries four-way. It gives a path's corners, and not its tiles.
  const l1 = run("l1-path-finder");
  report("Populace / l1-path-finder, four-way", ours.totalMs, l1.totalMs, plan.diagonals ? {} : { atMost: 1 });
  if (!plan.diagonals) report("l1-path-finder's preparation / its whole time", l1.prepareMs, l1.totalMs);
  report("Populace: % longer than the shortest / 3", excess(ours), 3, { atMost: 1 });
  if (!withEasystar) return;
  const easystar = run("easystarjs");
  report("easystarjs / Populace", easystar.totalMs, ours.totalMs, { atLeast: 20 });
  report("easystarjs / Populace with nothing compiled yet", easystar.totalMs, run("populace", "cold").totalMs);
  report("easystarjs: % longer than the shortest / 3", excess(easystar), 3);
}

export default function routes() {
  const dir = process.env.ROUTES_DIR;
  for (const diagonals of [false, true]) {
    if (dir) {
      for (const file of readdirSync(dir).filter((each) => each.endsWith(".map")))
        compare(file, readGrid(dir, file.replace(/\.map$/, ""), diagonals));
      continue;
    }
    for (const name of GENERATED) compare(name, { plan: generatePlan(name, { diagonals, seed: SEED }) });
    if (!existsSync(DATA)) console.log("The Moving AI maps are skipped, because ../shared/data/grids is absent");
    else for (const name of MAPS) compare(name, readGrid(DATA, name, diagonals), { withEasystar: true });
  }
}
