// Bots play a cluster while its processes are killed and frozen, and Redis and PostgreSQL are restarted. Then the audit.
import { setTimeout as delay } from "node:timers/promises";
import { Timings } from "../dist/server/cli/bots/stats.js";
import { Swarm } from "../dist/server/cli/bots/swarm.js";
import { describeReport } from "../dist/server/cli/commands/bots.js";
import { Random } from "../dist/server/sim/core/random.js";
import { CONSERVED } from "./chaos-world.mjs";
import { report } from "./harness.mjs";
import { withCluster, withServices } from "./rig.mjs";

const FULL = { processes: 3, bots: 40, blows: { kill: 50, freeze: 6, redis: 3, postgres: 3 }, calmMs: [500, 3000] };
const TARGET_MS = 10_000;
/** After this, a bot that is not back is left for the audit to count as lost. */
const PATIENCE_MS = 60_000;

const portOf = ({ room }) => new URL(room.connection.transport.ws.url).port;
const playersOf = ({ bots }, { url }) => bots.filter(({ game, isPlaying }) => isPlaying && url.endsWith(portOf(game)));

/** Resolves to how long it is from now until a bot is in a new room, with all of its state. */
function timeToReturn({ game }) {
  const began = performance.now();
  return new Promise((resolve) => {
    const end = () => {
      stopListening();
      clearTimeout(timer);
      resolve(performance.now() - began);
    };
    const [stopListening, timer] = [game.on("room", end), setTimeout(end, PATIENCE_MS)];
  });
}

/** Each harms the cluster and mends it. `watch` times the return of some bots, from when it is called. */
function blowsFor({ servers, services, swarm, random, watch }) {
  // In proportion to their players, because a process that has just started has none.
  const victim = () => random.weighted(servers, (server) => playersOf(swarm, server).length + 0.01);
  const restart = (name) => async () => {
    await services[name].stop();
    await delay(random.between(200, 5000));
    await services[name].start();
    const away = swarm.bots.filter(({ game }) => game.status !== "connected");
    watch(away);
  };
  return {
    async kill() {
      const server = victim();
      watch(playersOf(swarm, server));
      await server.stop("SIGKILL");
      await delay(random.between(0, 3000));
      await server.start();
    },
    /** For long enough to lose its lease. It thaws while its players are moving, or after. */
    async freeze() {
      const server = victim();
      watch(playersOf(swarm, server));
      server.child.kill("SIGSTOP");
      await delay(random.between(4000, 9000));
      server.child.kill("SIGCONT");
    },
    redis: restart("redis"),
    postgres: restart("postgres"),
  };
}

async function strike(services, { servers, database }, { seed, bots: count, blows, calmMs, afterBlow }) {
  const random = new Random(seed);
  const urls = servers.map(({ url }) => url);
  const swarm = new Swarm({ urls, count, seed, pace: 0.5, database, conserved: CONSERVED });
  const returns = Object.fromEntries(Object.keys(blows).map((kind) => [kind, new Timings()]));
  const order = Object.entries(blows)
    .flatMap(([kind, times]) => Array.from({ length: times }, () => ({ kind, place: random.fraction() })))
    .sort((a, b) => a.place - b.place);
  const crashes = [];
  await swarm.start();
  for (const { kind } of order) {
    await delay(random.between(...calmMs));
    let returning = [];
    const watch = (bots) => {
      returning = bots.map((bot) => timeToReturn(bot).then((time) => returns[kind].add(time)));
    };
    await blowsFor({ servers, services, swarm, random, watch })[kind]();
    await Promise.all(returning);
    await swarm.auditSave();
    afterBlow?.(kind);
    for (const server of servers.filter(({ isRunning }) => !isRunning)) {
      crashes.push(`After a ${kind}:\n${server.logs.at(-1).slice(-15).join("\n")}`);
      await server.start();
    }
  }
  const result = await swarm.finish();
  const log = servers.flatMap(({ logs }) => logs.flat());
  const returnsMs = Object.fromEntries(Object.entries(returns).map(([kind, { summary }]) => [kind, summary]));
  return { ...result, returnsMs, crashes, log };
}

/** Resolves to the bots' report, with `returnsMs` by kind of blow, the `crashes` that nobody caused, and the `log`. */
export function runChaos(services, plan) {
  const { info, warn } = console;
  // The SDK reports every retry.
  console.info = () => {};
  console.warn = (...words) => /^Room connection was closed/.test(words[0]) || warn(...words);
  return withCluster(services, { processes: plan.processes, zones: 6 }, (cluster) =>
    strike(services, cluster, plan),
  ).finally(() => Object.assign(console, { info, warn }));
}

export default async function () {
  const afterBlow = (kind) => process.stdout.write(kind[0]);
  const plan = { ...FULL, seed: process.env.CHAOS_SEED ?? "1", afterBlow };
  console.log(`Chaos: ${plan.bots} bots, ${plan.processes} processes, seed ${plan.seed}`);
  const result = await withServices((services) => runChaos(services, plan));
  console.log(`\n${describeReport(result).replace(/^/gm, "  ")}`);
  for (const [kind, { count, median, p99, longest }] of Object.entries(result.returnsMs))
    console.log(
      `  ${kind} × ${plan.blows[kind]}: ${count} returns; median ${median}, 99% ${p99}, longest ${longest} ms`,
    );
  report("the longest return after a kill, ms / target", result.returnsMs.kill.longest, TARGET_MS, { atMost: 1 });
  console.log(`  Processes that ended by themselves: ${result.crashes.length}`, ...result.crashes);
  if (!result.ok || result.crashes.length > 0) process.exitCode = 1;
}
