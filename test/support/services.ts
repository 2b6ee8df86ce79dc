import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import net from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import pg from "pg";
import { afterTest, spawnForRun, tellReaper } from "./cleanup.js";

const PORTS_PER_WORKER = 1000;
const FIRST_PORT = 20_000 + PORTS_PER_WORKER * (Number(process.env.MOCHA_WORKER_ID ?? 0) % 12);
let portsTried = randomInt(PORTS_PER_WORKER);

/**
 * A port that stays free until it is used, and while its server restarts. Each worker of a parallel run has a range of
 * its own, below those that the system gives to whoever asks for port 0.
 */
export async function freePort() {
  const port = FIRST_PORT + (portsTried++ % PORTS_PER_WORKER);
  const probe = net.createServer().listen(port, "127.0.0.1");
  try {
    await once(probe, "listening");
  } catch (error) {
    if (error.code === "EADDRINUSE") return freePort();
    throw error;
  }
  await once(probe.close(), "close");
  return port;
}

/** Debian keeps PostgreSQL's server off the PATH, and nginx and PgBouncer off that of all but root. */
function folderWith(...programs) {
  const debian = existsSync("/usr/lib/postgresql") ? readdirSync("/usr/lib/postgresql") : [];
  const folders = [
    ...debian.map((version) => `/usr/lib/postgresql/${version}/bin`),
    ...process.env.PATH.split(path.delimiter),
    "/usr/sbin",
  ];
  return folders.find((folder) => programs.every((program) => existsSync(path.join(folder, program))));
}

/** A server that can be stopped and started again on the same port. */
async function service(program, args, isReady, options = {}) {
  let child;
  const control = {
    /** Does nothing if it is running. */
    async start() {
      if (child) return;
      child = spawnForRun(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
      const lines = [];
      await new Promise((resolve, reject) => {
        child.closed.then(() => reject(new Error(`${program} did not start:\n${lines.join("\n")}`)));
        for (const stream of [child.stdout, child.stderr])
          createInterface(stream).on("line", (line) =>
            isReady.test(line) ? resolve() : lines.length < 50 && lines.push(line),
          );
      });
    },
    /** With no goodbye to its clients, and for PostgreSQL no checkpoint. */
    async stop() {
      await child?.end();
      child = undefined;
    },
  };
  await control.start();
  return control;
}

export async function startRedis() {
  const port = await freePort();
  const control = await service(
    "redis-server",
    ["--bind", "127.0.0.1", "--port", `${port}`, "--save", ""],
    /ready to accept/i,
  );
  return { ...control, url: `redis://127.0.0.1:${port}`, remove: control.stop };
}

/** A folder, and the options that run a program in it. PostgreSQL and PgBouncer refuse to run as root. */
function unprivilegedFolder() {
  const dir = mkdtempSync(path.join(tmpdir(), "populace-pg-"));
  tellReaper({ folder: dir });
  const options = { cwd: dir, ...(process.getuid?.() === 0 && { uid: 65534, gid: 65534 }) };
  if (options.uid) chownSync(dir, options.uid, options.gid);
  return { dir, options };
}

export async function startPostgres() {
  const [bin, port, { dir, options }] = [folderWith("initdb", "postgres"), await freePort(), unprivilegedFolder()];
  execFileSync(
    `${bin}/initdb`,
    ["-D", dir, "-U", "populace", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"],
    options,
  );
  const args = ["-D", dir, "-h", "127.0.0.1", "-p", `${port}`, "-k", "", "-c", "lc_messages=C"];
  // SIGKILL would leave its shared memory behind.
  const control = await service(`${bin}/postgres`, args, /ready to accept connections/, {
    ...options,
    killSignal: "SIGQUIT",
  });
  const urlOf = (name) => `postgres://populace@127.0.0.1:${port}/${name}`;
  let count = 0;
  return {
    ...control,
    /** Resolves to the URL of an empty database. */
    async newDatabase() {
      const [client, name] = [new pg.Client(urlOf("postgres")), `game${++count}`];
      await client.connect();
      await client.query(`create database ${name}`).finally(() => client.end());
      return urlOf(name);
    },
    async remove() {
      await control.stop();
      rmSync(dir, { recursive: true });
    },
  };
}

/** Call inside `describe`. Without what it needs the suite is skipped, or in CI fails. */
export function needs(name, isInstalled, advice) {
  before(function () {
    if (isInstalled) return;
    const message = `${name} is not installed. ${advice}`;
    if (process.env.CI) throw new Error(message);
    console.log(`    Skipped: ${message}`);
    this.skip();
  });
}

/** Call inside `describe`. The object is filled in before the first test. */
function useService(name, isInstalled, advice, start) {
  const running = {};
  needs(name, isInstalled, advice);
  before(async () => isInstalled && Object.assign(running, await start()));
  // The last test may have failed while it was stopped.
  beforeEach(() => running.start());
  after(() => running.remove?.());
  return running;
}

export const useRedis = () =>
  useService("Redis", folderWith("redis-server"), "On Debian: apt install redis-server", startRedis);
export const usePostgres = () =>
  useService("PostgreSQL", folderWith("initdb", "postgres"), "On Debian: apt install postgresql", startPostgres);

/**
 * Call inside `describe`. Returns a function that puts PgBouncer in front of a database for one test, and resolves to
 * the new URL. But for the addresses and `poolMode`, its settings are the defaults.
 */
export function usePgBouncer() {
  const folder = folderWith("pgbouncer");
  needs("PgBouncer", folder, "On Debian: apt install pgbouncer");
  return async (databaseUrl, poolMode) => {
    const [url, port, { dir, options }] = [new URL(databaseUrl), await freePort(), unprivilegedFolder()];
    const settings = [
      `[databases]\n* = host=${url.hostname} port=${url.port}`,
      `[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =`,
      `auth_type = trust\nauth_file = users.txt\npool_mode = ${poolMode}\n`,
    ];
    writeFileSync(`${dir}/pgbouncer.ini`, settings.join("\n"));
    writeFileSync(`${dir}/users.txt`, `"${url.username}" ""\n`);
    const { stop } = await service(`${folder}/pgbouncer`, ["pgbouncer.ini"], /process up/, options);
    afterTest(() => stop().then(() => rmSync(dir, { recursive: true })));
    return Object.assign(url, { port }).href;
  };
}

/** Call inside `describe`. Returns the program's path, to start with `spawnForTest` and `-g "daemon off;"`. */
export function useNginx() {
  const folder = folderWith("nginx");
  needs("nginx", folder, "On Debian: apt install nginx-light");
  return folder && path.join(folder, "nginx");
}
