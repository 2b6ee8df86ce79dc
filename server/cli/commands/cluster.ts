import { type ChildProcess, fork, spawn } from "node:child_process";
import { once } from "node:events";
import net, { type AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { UserError } from "../../formats/user-error.js";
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

/** A Redis for this cluster alone. Its password goes by standard input, where other users cannot see it. */
async function startRedis(): Promise<string> {
  const [port, password] = [await freePort(), newSecret()];
  // In a group of its own, so that Ctrl-C leaves it running until the servers have saved.
  const program = spawn("redis-server", ["-"], { stdio: ["pipe", "pipe", "inherit"], detached: true });
  await once(program, "spawn").catch(() => {
    throw new UserError("A cluster needs Redis. Install redis-server, or name one with --redis.");
  });
  endWithThisProcess(program);
  program.stdin.end(`bind 127.0.0.1\nport ${port}\nsave ""\nrequirepass ${password}\n`);
  if (!(await awaitLine(program, /ready to accept/i)))
    throw new UserError("redis-server did not start. Name a running one with --redis.");
  return `redis://:${password}@127.0.0.1:${port}`;
}

/** Runs several `serve` processes, and restarts any that dies. */
export async function cluster(dir: string | undefined, options: ServeOptions & { processes: number }): Promise<void> {
  const settings = settingsToServe(dir, options);
  const { port, host, logLevel, module, processes } = options;
  const { publicAddress } = settings;
  if (publicAddress && /[:/]/.test(publicAddress))
    throw new UserError("For a cluster, --public-address is a host alone. Each process adds its port.");
  const redis = settings.redis ?? (await startRedis());
  const log = createLog(logLevel);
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
