import { rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { spawnForTest } from "../support/cleanup.js";
import { tempFolder } from "../support/temp-folder.js";

/** For one case. They tell a hang or a blow-up from slow work, and are no measure of speed. */
export const CAPS = { cpuSeconds: 8, idleSeconds: 180, megabytes: 1024 };

/**
 * Tries the cases of a target in a process of its own, and gives a count of each outcome, the faults and the slowest case.
 * A target is a module in `targets/` with two functions. `make(random, index)` gives an input, and `attempt(input)`
 * gives the name of an outcome or throws. A case depends only on the seed, the target's name and its own number.
 */
export async function fuzz(target, { runs, first = 0, seed = "1", caps = CAPS, shows = false }) {
  const findings = { outcomes: {}, faults: [], slowest: { seconds: 0 } };
  const end = first + runs;
  for (let next = first; next < end; )
    next = await runProcess({ target, first: next, end, seed, caps, shows }, findings);
  return findings;
}

/** Gives the number of the first case that the process did not begin. */
async function runProcess(job, { outcomes, faults, slowest }) {
  // A process that is killed cannot tidy up.
  const scratch = tempFolder();
  const flags = ["--import=tsx", "--no-experimental-require-module", `--max-old-space-size=${job.caps.megabytes}`];
  const runner = fileURLToPath(new URL("runner.ts", import.meta.url));
  const child = spawnForTest(process.execPath, [...flags, runner, JSON.stringify({ ...job, scratch })], {
    stdio: ["ignore", job.shows ? "inherit" : "ignore", "pipe", "pipe"],
  });
  let complaints = "";
  child.stderr.on("data", (text) => {
    complaints = (complaints + text).slice(-2000);
  });

  let index;
  let isUnderWay = false;
  let breach;
  for await (const line of createInterface(child.stdio[3])) {
    const report = JSON.parse(line);
    if (report.breach) breach ??= report.breach;
    else isUnderWay = "begun" in report;
    index = report.begun ?? index;
    if (report.outcome) outcomes[report.outcome] = (outcomes[report.outcome] ?? 0) + 1;
    if (report.seconds > slowest.seconds) Object.assign(slowest, { index, seconds: report.seconds });
    if (report.thrown) faults.push({ index, kind: "exception", detail: report.thrown });
  }
  const code = await child.closed;
  rmSync(scratch, { recursive: true, force: true });
  if (index === undefined) throw new Error(`The target ${job.target} did not start. ${breach ?? complaints}`);
  if (code !== 0 || isUnderWay) {
    faults.push({ index, kind: breach ?? (/out of memory/.test(complaints) ? "memory" : "crash"), detail: complaints });
  }
  return index + 1;
}
