// The same bots play one process and then two. A core is what limits a process, so the measure is the busiest one's CPU.
import { setTimeout as delay } from "node:timers/promises";
import { chaosWorld } from "./chaos-world.mjs";
import { median, report } from "./harness.mjs";
import { startBots, usageOf, withCluster, withServices } from "./rig.mjs";

const BOTS = 200;
const ZONES = 8;
const ROUNDS = 2;
/** Joining takes the first 20, and then the bots spread out. */
const WARM_SECONDS = 50;
const SECONDS = 25;

async function measure(cluster) {
  const { servers } = cluster;
  const bots = startBots(cluster, BOTS, WARM_SECONDS + SECONDS - 15);
  const cpu = () => servers.map(({ child }) => usageOf(child.pid).cpu);
  await delay(WARM_SECONDS * 1000);
  const before = cpu();
  await delay(SECONDS * 1000);
  const cores = cpu().map((after, index) => (after - before[index]) / SECONDS);
  const players = await Promise.all(servers.map(async (server) => (await server.metrics())("populace_players")));
  const { ok, latencyMs } = await bots.report;
  const shares = cores.map((share, index) => `${Math.round(share * 100)}% of a core for ${players[index]} players`);
  console.log(`  ${shares.join(", ")}; latency median ${latencyMs.median} ms, 99% ${latencyMs.p99} ms`);
  if (!ok) throw new Error("Bots were lost, or the audit failed.");
  // Some are between zones at any moment.
  if (players.reduce((sum, count) => sum + count) < 0.95 * BOTS)
    throw new Error("Too few bots were playing for the figures to hold. Use a quieter machine.");
  return { busiest: Math.max(...cores), total: cores.reduce((sum, share) => sum + share) };
}

async function compare(services) {
  const runs = { 1: [], 2: [] };
  for (let round = 0; round < ROUNDS; round++)
    for (const processes of [1, 2])
      runs[processes].push(await withCluster(services, { processes, world: chaosWorld(ZONES) }, measure));
  const players = (processes, key) => BOTS / median(runs[processes].map((run) => run[key]));
  report("players for each core used: two processes / one", players(2, "total"), players(1, "total"));
  report("players when the busiest fills a core: two / one", players(2, "busiest"), players(1, "busiest"));
}

export default function () {
  console.log(`Capacity: ${BOTS} bots, ${ZONES} zones`);
  return withServices(compare);
}
