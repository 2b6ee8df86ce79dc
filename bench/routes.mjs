// Long routes on the Moving AI grids against plain easystarjs and l1-path-finder, each time in a fresh process.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { median, report } from "./harness.mjs";
import { readGrid, shortestLength } from "./routes-grids.mjs";

const DATA = fileURLToPath(new URL("../../shared/data/grids", import.meta.url));
const PROCESS = fileURLToPath(new URL("routes-process.mjs", import.meta.url));
const MAPS = ["brc202d", "16room_000", "maze512-1-0"];
const RUNS = 3;

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

function compare(name, moves) {
  const { plan, queries } = readGrid(DATA, name, moves === "diagonal");
  const shortest = queries.map((query) => shortestLength(plan, query));
  const run = (finder, code = "warm") =>
    JSON.parse(execFileSync(process.execPath, [PROCESS, finder, DATA, name, moves, code], { encoding: "utf8" }));
  const percentOfShortest = ({ lengths }) => 100 * mean(lengths.map((length, index) => length / shortest[index]));

  console.log(`${name}, ${moves}: CPU ms for ${queries.length} routes, with all preparation`);
  const ours = Array.from({ length: RUNS }, () => run("populace"));
  const ourMs = median(ours.map(({ totalMs }) => totalMs));
  const easystar = run("easystarjs");
  report("easystarjs / Populace", easystar.totalMs, ourMs, { atLeast: 20 });
  report("easystarjs / Populace with nothing compiled yet", easystar.totalMs, run("populace", "cold").totalMs);
  const l1 = plan.diagonals ? undefined : run("l1-path-finder");
  if (l1) {
    report("l1-path-finder / Populace", l1.totalMs, ourMs);
    report("l1-path-finder's preparation / its whole time", l1.prepareMs, l1.totalMs);
  }
  const excess = (result) => Math.max(0, Math.round((percentOfShortest(result) - 100) * 100) / 100);
  report("Populace: % longer than the shortest / 5", excess(ours[0]), 5, { atMost: 1 });
  report("easystarjs: % longer than the shortest / 5", excess(easystar), 5);
  if (l1) report("l1-path-finder: % longer than the shortest / 5", excess(l1), 5);
}

export default function routes() {
  if (!existsSync(DATA)) return console.log("Routes are skipped, because ../shared/data/grids is absent");
  for (const name of MAPS) for (const moves of ["four-way", "diagonal"]) compare(name, moves);
}
