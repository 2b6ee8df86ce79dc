// What the runs with bots share: server processes on a real Redis and PostgreSQL, and bots to play them.
import "tsx";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { CONSERVED } from "./chaos-world.mjs";

// These can be loaded only once tsx has been.
const { CLI } = await import("../test/support/cli.ts");
export const { freeze, servicePids } = await import("../test/support/freezing.ts");
const { startProcess } = await import("../test/support/processes.ts");
const { freePort, startPostgres, startRedis } = await import("../test/support/services.ts");
const { tempFolder } = await import("../test/support/temp-folder.ts");
const { worldFolder } = await import("../test/support/worlds.ts");

// By default a signal would skip the handlers of "exit", which stop all that is started here.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

/** Runs `use` with a Redis and a PostgreSQL of its own. */
export async function withServices(use) {
  const [redis, postgres] = await Promise.all([startRedis(), startPostgres()]);
  return use({ redis, postgres }).finally(() => Promise.all([redis.remove(), postgres.remove()]));
}

/** One process, which can be started again on its port. */
class Server {
  /** The standard error of each of its lives. */
  logs = [];

  constructor(args, port, data) {
    Object.assign(this, {
      args: [...args, "--port", `${port}`, "--data", data],
      data,
      url: `http://127.0.0.1:${port}`,
    });
  }

  async start() {
    const { child, log, stop } = await startProcess(this.args);
    Object.assign(this, { child, stop });
    this.logs.push(log);
  }

  get isRunning() {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  metrics() {
    return metricsOf(this);
  }
}

/** Resolves to a function that gives a figure by name. `data` is the server's folder. */
export async function metricsOf({ url, data }) {
  const password = readFileSync(`${data}/operator-password`, "utf8").trim();
  const headers = { authorization: `Basic ${btoa(`operator:${password}`)}` };
  const text = await (await fetch(`${url}/metrics`, { headers })).text();
  const figures = new Map(text.split("\n").map((line) => line.split(" ")));
  return (name) => Number(figures.get(name));
}

/** Runs `use` with one process on SQLite. */
export async function withServer(args, use) {
  const server = new Server(["serve", ...args], await freePort(), tempFolder());
  await server.start();
  return use(server).finally(() => server.stop("SIGKILL"));
}

/** Runs `use` with a cluster on an empty database. */
export async function withCluster({ redis, postgres }, { processes, world }, use) {
  const [database, data] = [await postgres.newDatabase(), tempFolder()];
  const args = ["serve", worldFolder(world), "--redis", redis.url, "--database", database];
  const servers = [];
  const killAll = () => Promise.all(servers.map((server) => server.stop?.("SIGKILL")));
  process.once("exit", killAll);
  try {
    while (servers.length < processes)
      await servers[servers.push(new Server(args, await freePort(), data)) - 1].start();
    return await use({ servers, database });
  } finally {
    process.off("exit", killAll);
    await killAll();
  }
}

export function startBots({ servers, database }, count, seconds) {
  const conserved = CONSERVED.map(({ quest, count, kind }) => `${quest}:${count}:${kind}`);
  const flags = ["--count", count, "--seconds", seconds, "--database", database, "--conserved", ...conserved];
  return runBots([...servers.map(({ url }) => url), ...flags]);
}

/** Runs `populace bots` in a process of its own. `report` is a promise. */
export function runBots(flags, cli = CLI) {
  let child;
  const report = new Promise((resolve, reject) => {
    const args = [cli, "bots", ...flags, "--json"];
    child = execFile(process.execPath, args, (error, output) => (output ? resolve(JSON.parse(output)) : reject(error)));
  });
  child.stderr.pipe(process.stderr);
  process.once("exit", () => child.kill());
  return { pid: child.pid, report };
}

/** A process's resident megabytes and its threads' CPU seconds, from Linux. */
export function usageOf(pid) {
  const read = (name) => readFileSync(`/proc/${pid}/${name}`, "utf8");
  const nanoseconds = readdirSync(`/proc/${pid}/task`).map((id) => Number.parseInt(read(`task/${id}/schedstat`), 10));
  return {
    rss: /VmRSS:\s+(\d+)/.exec(read("status"))[1] / 1024,
    cpu: nanoseconds.reduce((sum, each) => sum + each) / 1e9,
  };
}
