import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import net from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import pg from "pg";

export async function freePort() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Debian keeps PostgreSQL's server off the PATH. */
function folderWith(...programs) {
  const debian = existsSync("/usr/lib/postgresql") ? readdirSync("/usr/lib/postgresql") : [];
  const folders = [
    ...debian.map((version) => `/usr/lib/postgresql/${version}/bin`),
    ...process.env.PATH.split(path.delimiter),
  ];
  return folders.find((folder) => programs.every((program) => existsSync(path.join(folder, program))));
}

/** A server that can be stopped and started again on the same port. */
async function service(program, args, isReady, options = {}) {
  let child;
  const kill = () => child?.kill("SIGQUIT");
  const control = {
    async start() {
      child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
      process.once("exit", kill);
      const lines = [];
      await new Promise((resolve, reject) => {
        child.once("exit", () => reject(new Error(`${program} did not start:\n${lines.join("\n")}`)));
        for (const stream of [child.stdout, child.stderr])
          createInterface(stream).on("line", (line) =>
            isReady.test(line) ? resolve() : lines.length < 50 && lines.push(line),
          );
      });
    },
    /** With no goodbye to its clients, and for PostgreSQL no checkpoint. */
    async stop() {
      if (!child) return;
      const exited = once(child, "exit");
      child.kill(program.endsWith("postgres") ? "SIGQUIT" : "SIGKILL");
      child = undefined;
      process.off("exit", kill);
      await exited;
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

export async function startPostgres() {
  const [bin, port, dir] = [
    folderWith("initdb", "postgres"),
    await freePort(),
    mkdtempSync(path.join(tmpdir(), "populace-pg-")),
  ];
  // It refuses to run as root.
  const options = { cwd: dir, ...(process.getuid?.() === 0 && { uid: 65534, gid: 65534 }) };
  if (options.uid) chownSync(dir, options.uid, options.gid);
  execFileSync(
    `${bin}/initdb`,
    ["-D", dir, "-U", "populace", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"],
    options,
  );
  const args = ["-D", dir, "-h", "127.0.0.1", "-p", `${port}`, "-k", ""];
  const control = await service(`${bin}/postgres`, args, /ready to accept connections/, options);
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

/** Call inside `describe`. The object is filled in before the first test. */
function useService(name, isInstalled, advice, start) {
  const running = {};
  before(async function () {
    if (isInstalled) return void Object.assign(running, await start());
    const message = `${name} is not installed. ${advice}`;
    if (process.env.CI) throw new Error(message);
    console.log(`    Skipped: ${message}`);
    this.skip();
  });
  after(() => running.remove?.());
  return running;
}

export const useRedis = () =>
  useService("Redis", folderWith("redis-server"), "On Debian: apt install redis-server", startRedis);
export const usePostgres = () =>
  useService("PostgreSQL", folderWith("initdb", "postgres"), "On Debian: apt install postgresql", startPostgres);
