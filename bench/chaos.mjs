// Bots play a cluster while its processes, Redis and PostgreSQL are killed, stopped and frozen. An audit follows each blow.
import { writeFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { Timings } from "../dist/server/cli/bots/stats.js";
import { Swarm } from "../dist/server/cli/bots/swarm.js";
import { describeReport } from "../dist/server/cli/commands/bots.js";
import { Random } from "../dist/server/sim/core/random.js";
import { blowsFor, until } from "./chaos-blows.mjs";
import { auditStakes, runErrand, stakesIn, watchSightings, worldWithStakes } from "./chaos-stakes.mjs";
import { CONSERVED } from "./chaos-world.mjs";
import { report } from "./harness.mjs";
import { withCluster, withServices } from "./rig.mjs";

const STOPS = { kill: 20, deploy: 8, hang: 4, redis: 3, postgres: 3 };
const FREEZES = { door: 12, courier: 15, prize: 9, handover: 9, move: 6 };
const FULL = { processes: 3, bots: 40, calmMs: [500, 3000] };
const TARGET_MS = { kill: 10_000, deploy: 2000 };
/** After this, a bot that is not back is left for the audit to count as lost. */
const PATIENCE_MS = 60_000;
/** A zone that opens from less than was saved says so. */
const UNREADABLE = /cannot be (used|read)/;

/** Resolves to how long it is from now until a bot is in a new room with all of its state, or back in its old one. */
function timeToReturn({ game }) {
  const began = performance.now();
  return new Promise((resolve) => {
    const end = () => {
      for (const stop of listening) stop();
      clearTimeout(timer);
      resolve(performance.now() - began);
    };
    const listening = [game.on("room", end), game.on("status", (status) => status === "connected" && end())];
    const timer = setTimeout(end, PATIENCE_MS);
  });
}

async function strike(services, { servers, database }, { seed, bots: count, blows, calmMs, afterBlow }) {
  const random = new Random(seed);
  const urls = servers.map(({ url }) => url);
  const options = { conserved: CONSERVED, activity: runErrand, audit: auditStakes };
  const swarm = new Swarm({ urls, count, seed, pace: 0.5, database, ...options });
  const order = Object.entries(blows)
    .flatMap(([kind, times]) => Array.from({ length: times }, () => ({ kind, place: random.fraction() })))
    .sort((a, b) => a.place - b.place);
  const times = Object.fromEntries([...Object.keys(blows), "share"].map((kind) => [kind, new Timings()]));
  const [crashes, missed, stakes, returning] = [[], [], {}, []];
  let kind;

  const note = (name, time) => times[name].add(time);
  const fail = (text) => swarm.stats.addFaults([text]);
  const watch = (bots) => returning.push(...bots.map((bot) => timeToReturn(bot).then((time) => note(kind, time))));
  const miss = () => missed.push(kind);
  const blow = blowsFor({ servers, database, services, swarm, random, watch, note, miss, fail });
  async function audit() {
    for (const [name, count] of Object.entries(stakesIn(await swarm.auditSave())))
      stakes[name] = Math.max(count, stakes[name] ?? 0);
    return stakes;
  }

  await swarm.start();
  for (const bot of swarm.bots) watchSightings(bot, fail);
  // The first blow waits until there is something to lose.
  const isAtStake = ([name, count]) => count > 0 || name === "prizes won";
  await until(async () => Object.entries(await audit()).every(isAtStake), PATIENCE_MS, 1000);
  for ({ kind } of order) {
    await delay(random.between(...calmMs));
    const known = swarm.stats.faults.size;
    await blow[kind]();
    await Promise.all(returning.splice(0));
    await audit();
    afterBlow?.(kind, [...swarm.stats.faults].slice(known));
    for (const server of servers.filter(({ isRunning }) => !isRunning)) {
      crashes.push(`After a ${kind}:\n${server.logs.at(-1).slice(-15).join("\n")}`);
      await server.start();
    }
  }
  const log = () => servers.flatMap(({ logs }) => logs.flat());
  for (const line of log()) if (UNREADABLE.test(line)) fail(`damage: ${line}`);
  const result = await swarm.finish();
  const timesMs = Object.fromEntries(Object.entries(times).map(([name, { summary }]) => [name, summary]));
  return { ...result, timesMs, stakes: await audit(), missed, crashes, log: log() };
}

/**
 * Resolves to the bots' report, with the `timesMs` of players' returns by kind of blow, the most that was at `stakes`, the
 * timed blows that `missed` their moment, the `crashes` that nobody caused, and the `log`.
 */
export function runChaos(services, plan) {
  const { info, warn } = console;
  // The SDK reports every retry.
  console.info = () => {};
  console.warn = (...words) => /^Room connection was closed/.test(words[0]) || warn(...words);
  return withCluster(services, { processes: plan.processes, world: worldWithStakes() }, (cluster) =>
    strike(services, cluster, plan),
  ).finally(() => Object.assign(console, { info, warn }));
}

/** From text such as `kill=5,courier=20`. */
function blowsIn(text) {
  const all = { ...STOPS, ...FREEZES };
  const chosen = text?.split(",").map((each) => each.split("="));
  if (chosen?.some(([kind, times]) => !(kind in all && times > 0)))
    throw new Error(`CHAOS_BLOWS must be like kill=5,courier=20. The blows are ${Object.keys(all).join(", ")}.`);
  return chosen ? Object.fromEntries(chosen) : all;
}

export default async function () {
  const afterBlow = (kind, faults) => process.stdout.write(` ${kind}${faults.map((text) => `\n${text}\n`).join("")}`);
  const { CHAOS_SEED: seed = "1", CHAOS_BLOWS, CHAOS_LOG } = process.env;
  const plan = { ...FULL, seed, blows: blowsIn(CHAOS_BLOWS), afterBlow };
  console.log(`Chaos: ${plan.bots} bots, ${plan.processes} processes, seed ${seed}`);
  const result = await withServices((services) => runChaos(services, plan));
  if (CHAOS_LOG) writeFileSync(CHAOS_LOG, result.log.join("\n"));
  console.log(`\n${describeReport(result).replace(/^/gm, "  ")}`);
  const stakes = Object.entries(result.stakes).map(([name, count]) => `${name} ${count}`);
  console.log(`  At stake  ${stakes.join(", ")}`);
  console.log(`  Blows that missed their moment: ${result.missed.join(", ") || "none"}`);
  for (const [kind, { count, median, p99, longest }] of Object.entries(result.timesMs)) {
    const what =
      kind === "share" ? "until a new process has players" : `${kind} × ${plan.blows[kind]}: ${count} returns`;
    console.log(`  ${what}; median ${median}, 99% ${p99}, longest ${longest} ms`);
  }
  for (const [kind, target] of Object.entries(TARGET_MS).filter(([kind]) => kind in plan.blows))
    report(`the longest return after a ${kind}, ms / target`, result.timesMs[kind].longest, target, { atMost: 1 });
  console.log(`  Processes that ended by themselves: ${result.crashes.length}`, ...result.crashes);
  if (!result.ok || result.crashes.length > 0) process.exitCode = 1;
}
