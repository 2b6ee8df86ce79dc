// 500 bots play two processes for 20 minutes. Memory must be no higher at the end than after the warm-up.
import { setTimeout as delay } from "node:timers/promises";
import { describeReport } from "../dist/server/cli/commands/bots.js";
import { chaosWorld } from "./chaos-world.mjs";
import { median, report } from "./harness.mjs";
import { startBots, usageOf, withCluster, withServices } from "./rig.mjs";

const BOTS = Number(process.env.SOAK_BOTS ?? 500);
const MINUTES = Number(process.env.SOAK_MINUTES ?? 20);
const ZONES = 20;
const SAMPLES_A_MINUTE = 12;
const MB = 2 ** 20;

async function sample(servers, bots) {
  const figures = await Promise.all(servers.map((server) => server.metrics()));
  const total = (name) => figures.reduce((sum, read) => sum + read(name), 0);
  return {
    players: total("populace_players"),
    rss: total("process_resident_memory_bytes") / MB,
    heap: total("nodejs_heap_size_used_bytes") / MB,
    cpu: servers.reduce((sum, { child }) => sum + usageOf(child.pid).cpu, 0),
    bots: usageOf(bots.pid),
  };
}

/** The heap rises and falls with each collection, so its lowest sample is the nearest to what is live. */
function summary(samples) {
  const of = (read) => samples.map(read);
  const [first, last] = [samples[0], samples.at(-1)];
  const cores = (read) => ((read(last) - read(first)) * 1000) / (last.at - first.at);
  return {
    players: median(of(({ players }) => players)),
    "servers' RSS, MB": median(of(({ rss }) => rss)),
    "servers' least heap, MB": Math.min(...of(({ heap }) => heap)),
    "bots' RSS, MB": median(of(({ bots }) => bots.rss)),
    "servers' CPU, %": 100 * cores(({ cpu }) => cpu),
    "bots' CPU, %": 100 * cores(({ bots }) => bots.cpu),
  };
}

async function soak(cluster) {
  const bots = startBots(cluster, BOTS, MINUTES * 60);
  const [samples, began] = [[], performance.now()];
  while (samples.length < MINUTES * SAMPLES_A_MINUTE) {
    await delay(Math.max(0, began + ((samples.length + 1) * 60_000) / SAMPLES_A_MINUTE - performance.now()));
    samples.push({ ...(await sample(cluster.servers, bots)), at: performance.now() });
    if (samples.length % SAMPLES_A_MINUTE > 0) continue;
    const figures = Object.entries(summary(samples.slice(-SAMPLES_A_MINUTE)));
    const line = figures.map(([name, value]) => `${name} ${Math.round(value)}`).join("; ");
    console.log(`  minute ${samples.length / SAMPLES_A_MINUTE}: ${line}`);
  }
  const quarter = Math.floor(samples.length / 4);
  const [early, late] = [summary(samples.slice(quarter, 2 * quarter)), summary(samples.slice(-quarter))];
  for (const name of Object.keys(late).filter((name) => name.endsWith("MB")))
    report(`${name}: last quarter / second`, late[name], early[name], { atMost: 1.1 });
  const result = await bots.report;
  console.log(describeReport(result).replace(/^/gm, "  "));
  for (const line of cluster.servers.flatMap(({ logs }) => logs.flat()))
    if (!line.includes('"info"')) console.log(line);
  if (!result.ok) process.exitCode = 1;
}

export default function () {
  console.log(`Soak: ${BOTS} bots, 2 processes, ${ZONES} zones, ${MINUTES} minutes`);
  return withServices((services) => withCluster(services, { processes: 2, world: chaosWorld(ZONES) }, soak));
}
