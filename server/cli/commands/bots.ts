import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { UserError } from "../../formats/user-error.js";
import { requireSave } from "../../store/backup.js";
import type { Conserved } from "../bots/audit.js";
import type { Report } from "../bots/stats.js";
import { Swarm, type SwarmOptions } from "../bots/swarm.js";

interface BotsOptions extends Omit<SwarmOptions, "urls" | "conserved"> {
  seconds: number;
  conserved?: string[];
  json?: true;
}

const MAX_LOST_SHOWN = 5;

function conservedFrom(text: string): Conserved {
  const [, quest, count, kind] = /^([^:]+):(\d+):([^:]+)$/.exec(text) ?? [];
  if (!quest || !kind) throw new UserError(`--conserved: "${text}" must be like welcome:5:platinum.`);
  return { quest, kind, count: Number(count) };
}

function listed(counts: Record<string, number>): string {
  const commonestFirst = Object.entries(counts).sort(([, a], [, b]) => b - a);
  return commonestFirst.map(([name, count]) => `${name} ${count}`).join(", ") || "none";
}

export function describeReport(report: Report): string {
  const { commands, unanswered, refusals, latencyMs, deeds, doors, outagesMs, lost, audit } = report;
  const { median, p95, p99, longest } = latencyMs;
  const verdict = audit.faults.length > 0 ? "FAILED" : "passed";
  return [
    `Commands  ${commands}, of which ${unanswered} had no answer`,
    `Refusals  ${listed(refusals)}`,
    `Latency   median ${median} ms, 95% ${p95} ms, 99% ${p99} ms, longest ${longest} ms`,
    `Deeds     ${listed(deeds)}`,
    `Doors     ${doors}`,
    `Outages   ${outagesMs.count}${outagesMs.count > 0 ? `, the longest ${(outagesMs.longest / 1000).toFixed(1)} s` : ""}`,
    `Bots lost ${lost.length}`,
    ...lost.slice(0, MAX_LOST_SHOWN).map((cause) => `  ${cause}`),
    `Audit     ${verdict}: ${audit.checks} checks of a ledger, ${audit.partialChecks} of them with the bag excused`,
    ...audit.faults.map((fault) => `  ${fault}`),
  ].join("\n");
}

export async function bots(urls: string[], { seconds, json, conserved = [], ...options }: BotsOptions): Promise<void> {
  const stray = urls.find((url) => !/^(http|ws)s?:$/.test(URL.parse(url)?.protocol ?? ""));
  if (stray !== undefined) throw new UserError(`"${stray}" must be a server's URL, such as http://127.0.0.1:2567`);
  if (conserved.length > 0 && !options.database) throw new UserError("--conserved needs --database.");
  if (options.database) requireSave(options.database);
  const swarm = new Swarm({ ...options, urls, conserved: conserved.map(conservedFrom) });
  // The SDK reports every retry of every bot.
  console.info = () => {};
  await swarm.start();
  await Promise.race([delay(seconds * 1000, undefined, { ref: false }), once(process, "SIGINT")]);
  const report = await swarm.finish();
  // Exits at once, because the SDK's timers would keep the process alive for some seconds.
  process.stdout.write(`${json ? JSON.stringify(report) : describeReport(report)}\n`, () =>
    process.exit(report.ok ? 0 : 1),
  );
}
