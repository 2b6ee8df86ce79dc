// The demo under `populace bots`, beside the release: routines, scripts, factions, fights, chat and saves at once.
import { setTimeout as delay } from "node:timers/promises";
import { RELEASE, releasedBuild, thisBuild } from "./builds.mjs";
import { measurePopulace, report, scratchFolder } from "./harness.mjs";
import { metricsOf, runBots } from "./rig.mjs";
import { IS_ALONE, SEED, SERVER_FLAGS, sideBySide, WINDOW } from "./side-by-side.mjs";

const BOTS = Number(process.env.TOWN_BOTS ?? 200);
const TICK_MS = 50;
/** The bots play on for this long after the measurement, so that their leaving is no part of it. */
const SPARE_SECONDS = 5;

/** A few are always between two zones. */
const areAllIn = (metrics) => metrics("populace_players") >= BOTS * 0.9;

/** Each build serves its own demo to its own bots. */
export function measureTown({ cli, demo }, options) {
  const { warmSeconds, seconds, flags } = { ...WINDOW, ...options };
  const server = { data: scratchFolder("save") };
  let bots;

  async function gather(url) {
    server.url = url;
    const time = warmSeconds + seconds + SPARE_SECONDS;
    bots = runBots([url, "--count", BOTS, "--seconds", time, "--seed", SEED, "--taken-unasked", "coins"], cli);
    const failure = bots.report.then(() => Promise.reject(new Error("the bots never all joined")));
    while (!areAllIn(await metricsOf(server))) await Promise.race([delay(500), failure]);
    failure.catch(() => {});
  }

  async function onWarm() {
    const before = await metricsOf(server);
    return async () => {
      const after = await metricsOf(server);
      if (!areAllIn(after)) throw new Error("the bots left before the measurement ended");
      const gain = (name) => after(`populace_${name}`) - before(`populace_${name}`);
      const { ok, lost, audit, commands, doors, latencyMs } = await bots.report;
      for (const fault of [...lost, ...audit.faults]) console.log(`  FAULT in ${demo}: ${fault}`);
      if (!ok) process.exitCode = 1;
      const longRuns = gain("tick_seconds_count") - gain('tick_seconds_bucket{le="0.01"}');
      return { longRuns, commits: gain("save_seconds_count") / seconds, commands, doors, ...latencyMs };
    };
  }

  return measurePopulace(demo, { cli, data: server.data, flags, warmSeconds, seconds, gather, onWarm });
}

export default async function town() {
  const title = `The demo with ${BOTS} bots / ${RELEASE}`;
  console.log(`${title}, on SQLite`);
  const release = IS_ALONE || releasedBuild();
  const { our, show } = await sideBySide(
    () => measureTown(thisBuild, { flags: SERVER_FLAGS }),
    () => measureTown(release),
    { inTurn: true },
  );
  show("CPU, ms a second", "cpuMsPerSecond", { atMost: 0.4, headline: `${title}: CPU` });
  show("CPU in the first 20 seconds", "firstCpuMsPerSecond");
  show("resident memory, MB", "rssMB");
  show("commits a second", "commits");
  show("the bots' commands", "commands", { atLeast: 0.85 });
  show("doors that they took", "doors", { atLeast: 0.85 });
  show("ms to an answer: median", "median");
  show("ms to an answer: 99th percentile", "p99");
  // A command runs its zone too. Counting those as ticks would flatter the share.
  report("runs of a zone over 10 ms / ticks of 50 ms", our.longRuns, (WINDOW.seconds * 1000) / TICK_MS, {
    atMost: 0.01,
  });
}
