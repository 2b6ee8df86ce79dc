import { type ChildProcess, fork, spawn } from "node:child_process";
import { once } from "node:events";
import net, { type AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { UserError } from "../../formats/user-error.js";
import { prepareDataFolder } from "../../host/data-folder.js";
import type { Settings } from "../../host/settings.js";
import { lockSave } from "../../store/lock.js";
import { newSecret } from "../../store/secrets.js";
import { SETTINGS, variableOf } from "../flags.js";
import { createLog } from "../log.js";
import { settingsToServe } from "../settings.js";
import type { ServeOptions } from "./serve.js";

const RESTART_MS = 1000;

async function freePort(): Promise<number> {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Resolves to the first line of output that matches, or to nothing if the program ends first. */
async function awaitLine(program: ChildProcess, wanted: RegExp): Promise<string | undefined> {
  for await (const line of createInterface(program.stdout!)) {
    if (!wanted.test(line)) continue;
    // Output that nobody reads would stop the program once the pipe is full.
    setImmediate(() => program.stdout!.resume());
    return line;
  }
  return undefined;
}

/** An `exit` listener would miss `kill -9`. So a helper process ends the program when its pipe from this one closes. */
function endWithThisProcess(program: ChildProcess): void {
  const code = `process.stdin.resume().on("end", () => process.kill(${program.pid}))`;
  const watcher = spawn(process.execPath, ["-e", code], { stdio: ["pipe", "ignore", "ignore"], detached: true });
  program.once("exit", () => watcher.kill());
}

/** Resolves to whether it came up. Its password goes by standard input, where other users cannot see it. */
async function runRedis(port: number, password: string, onExit: (cause: unknown) => void): Promise<boolean> {
  // In a group of its own, so that Ctrl-C leaves it running until the servers have saved.
  const program = spawn("redis-server", ["-"], { stdio: ["pipe", "pipe", "inherit"], detached: true });
  await once(program, "spawn").catch(() => {
    throw new UserError("A cluster needs Redis. Install redis-server, or name one with --redis.");
  });
  endWithThisProcess(program);
  program.once("exit", (code, signal) => onExit(signal ?? code));
  // If it dies before it has read this, its exit says so.
  program.stdin.on("error", () => {}).end(`bind 127.0.0.1\nport ${port}\nsave ""\nrequirepass ${password}\n`);
  return (await awaitLine(program, /ready to accept/i)) !== undefined;
}

/** A Redis for this cluster alone. If it ends, it is started again at the same address. */
async function startRedis(logError: (line: string) => void): Promise<string> {
  const [port, password] = [await freePort(), newSecret()];
  let hasStarted = false;
  function restart(cause: unknown): void {
    if (!hasStarted) return;
    logError(`Redis ended (${cause}), and will be started again.`);
    setTimeout(() => runRedis(port, password, restart).catch(({ message }) => restart(message)), RESTART_MS);
  }
  hasStarted = await runRedis(port, password, restart);
  if (!hasStarted) throw new UserError("redis-server did not start. Name a running one with --redis.");
  return `redis://:${password}@127.0.0.1:${port}`;
}

/** Two clusters with a Redis each would take one another's zones. The lock lasts as long as this process. */
async function startAlone({ data, database }: Settings, logError: (line: string) => void): Promise<string> {
  prepareDataFolder(data);
  const unlock = await lockSave(database, "cluster");
  // The listener also keeps the lock from being collected as garbage.
  process.once("exit", unlock);
  return startRedis(logError).catch(async (error) => {
    process.off("exit", unlock);
    await unlock();
    throw error;
  });
}

/** Runs several `serve` processes, and restarts any that dies. */
export async function cluster(dir: string | undefined, options: ServeOptions & { processes: number }): Promise<void> {
  const settings = settingsToServe(dir, options);
  const { port, host, logLevel, module, processes } = options;
  const { publicAddress } = settings;
  if (publicAddress && /[:/]/.test(publicAddress))
    throw new UserError("For a cluster, --public-address is a host alone. Each process adds its port.");
  const log = createLog(logLevel);
  const redis = settings.redis ?? (await startAlone(settings, (line) => log.error(line)));
  const running = new Set<ChildProcess>();
  let isStopping = false;
  let editorLine = "";

  async function start(ownPort: number): Promise<string | undefined> {
    const ownAddress = publicAddress && `${publicAddress}:${ownPort}`;
    const own = { ...settings, redis, host, logLevel, module, port: ownPort, publicAddress: ownAddress };
    const keys = [...Object.keys(SETTINGS), "host", "logLevel", "module", "port"] as (keyof typeof own)[];
    const variables = Object.fromEntries(keys.map((key) => [variableOf(key), own[key]?.toString()]));
    const server = fork(process.argv[1]!, ["serve", "--", ...(dir ? [dir] : [])], {
      env: { ...process.env, ...variables },
      stdio: ["ignore", "pipe", "inherit", "ipc"],
    });
    running.add(server);
    createInterface(server.stdout!).on("line", (line) => {
      if (line.startsWith("Build at")) editorLine = `\n${line}`;
    });
    server.once("exit", (code, signal) => {
      running.delete(server);
      if (isStopping && code !== 0) process.exitCode = 1;
      if (isStopping && running.size === 0) process.exit();
      if (isStopping) return;
      log.error(`The process on port ${ownPort} ended (${signal ?? code}), and will be started again.`);
      setTimeout(() => isStopping || start(ownPort), RESTART_MS);
    });
    return (await awaitLine(server, /http:/))?.replace(/.*(?=http:)/, "");
  }

  function stop(): void {
    isStopping = true;
    if (running.size === 0) process.exit();
    for (const server of running) server.kill();
  }

  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
  const urls: string[] = [];
  // One by one, so that a mistake in the settings or the content is reported once.
  for (let index = 0; index < processes; index++) {
    const url = await start(port === 0 ? await freePort() : port + index);
    if (!url) {
      process.exitCode = 1;
      return stop();
    }
    urls.push(url);
  }
  console.log(`Populace is running in ${processes} processes. Play at ${urls.join(" or ")}${editorLine}`);
}
