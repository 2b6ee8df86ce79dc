// The demo under `populace bots`: routines, scripts, factions, fights, chat and saves at once.
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { describeReport } from "../dist/server/cli/commands/bots.js";
import { report } from "./harness.mjs";
import { runBots, usageOf, withServer } from "./rig.mjs";

const DEMO = fileURLToPath(new URL("../content", import.meta.url));
const BOTS = Number(process.env.TOWN_BOTS ?? 200);
const [WARM_SECONDS, SECONDS] = [30, 60];
const TICK_MS = 50;

async function measure(server) {
  const bots = runBots([server.url, "--count", BOTS, "--seconds", WARM_SECONDS + SECONDS, "--taken-unasked", "coins"]);
  const sample = async () => ({ read: await server.metrics(), ...usageOf(server.child.pid) });
  await delay(WARM_SECONDS * 1000);
  const before = await sample();
  await delay(SECONDS * 1000);
  const after = await sample();
  const gain = (name) => after.read(name) - before.read(name);
  const runs = gain("populace_tick_seconds_count");
  const over = (ms) => runs - gain(`populace_tick_seconds_bucket{le="${ms / 1000}"}`);
  console.log(`  ${runs} runs of a zone; over 1, 2.5, 5, 10 and 25 ms: ${[1, 2.5, 5, 10, 25].map(over).join(", ")}`);
  // A command runs its zone too. Counting those as ticks would flatter the share.
  report("runs over 10 ms / ticks of 50 ms", over(TICK_MS / 5), (SECONDS * 1000) / TICK_MS, {
    atMost: 0.01,
    headline: "Mixed town: share of ticks over 10 ms",
  });
  report("CPU ms a second / players", ((after.cpu - before.cpu) * 1000) / SECONDS, after.read("populace_players"));
  console.log(`  ${gain("populace_save_seconds_count") / SECONDS} commits a second, ${Math.round(after.rss)} MB`);
  const result = await bots.report;
  console.log(describeReport(result).replace(/^/gm, "  "));
  if (!result.ok) process.exitCode = 1;
}

export default function town() {
  console.log(`The demo with ${BOTS} bots, on SQLite`);
  return withServer([DEMO], measure);
}
