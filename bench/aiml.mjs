// ALICE, each time in a fresh process, against the published figures of python-aiml and a run of aiml-high from npm.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { median, report } from "./harness.mjs";

const DATA = fileURLToPath(new URL("../../shared/data/aiml", import.meta.url));
const PROCESS = fileURLToPath(new URL("aiml-process.mjs", import.meta.url));
const PYTHON_AIML = { loadSeconds: 2.4, megabytes: 251, repliesPerSecond: 12_200 };
const RUNS = 5;

function run(interpreter) {
  const output = execFileSync(process.execPath, [PROCESS, interpreter, DATA], { encoding: "utf8" });
  return JSON.parse(output.trim().split("\n").at(-1));
}

function compare(runs, other, { cost, speed } = {}) {
  const ours = (figure) => median(runs.map((result) => result[figure]));
  report("load, seconds", ours("loadSeconds"), other.loadSeconds, cost);
  report("peak resident memory, MB", ours("megabytes"), other.megabytes, cost);
  report("replies a second", ours("repliesPerSecond"), other.repliesPerSecond, speed);
}

export default function aiml() {
  if (!existsSync(DATA)) return console.log("AIML is skipped, because ../shared/data/aiml is absent");
  const runs = Array.from({ length: RUNS }, () => run("populace"));
  if (runs.some(({ failures }) => failures > 0))
    throw new Error("A reply threw an error, so the figures mean nothing.");

  console.log(`ALICE: Populace, the median of ${RUNS} processes / python-aiml's recorded figures`);
  compare(runs, PYTHON_AIML, { cost: { atMost: 0.5 }, speed: { atLeast: 2 } });

  const other = run("aiml-high");
  console.log(`ALICE: Populace / aiml-high, timed over ${other.replies} replies, of which ${other.failures} threw`);
  compare(runs, other);
}
