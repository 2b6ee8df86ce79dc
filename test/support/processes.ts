import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { connect } from "../../server/protocol/index.js";
import { CLI } from "./cli.js";

/** Starts `populace` with a command that serves, and resolves once it says where. `log` gathers its standard error. */
export async function startProcess(args, options = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const log = [];
  const errors = createInterface(child.stderr).on("line", (line) => log.push(line));
  const exited = once(child, "close").then(([code]) => code);
  const line = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  if (!Array.isArray(line)) throw new Error(`populace ${args[0]} ended with ${line}:\n${log.join("\n")}`);
  const urls = line[0].match(/http:\S+/g);
  return {
    child,
    log,
    urls,
    url: urls[0],
    /** Resolves to its exit code. */
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
    logged: (pattern) =>
      new Promise((resolve) => {
        if (log.some((line) => pattern.test(line))) resolve();
        errors.on("line", (line) => pattern.test(line) && resolve());
      }),
  };
}

/** Call inside `describe`. What is started through the result is ended after each test. */
export function useProcesses() {
  const [servers, games] = [[], []];
  const { info, warn } = console;
  // The SDK reports every retry.
  beforeEach(() => Object.assign(console, { info() {}, warn() {} }));
  afterEach(async () => {
    for (const { child } of servers) child.kill("SIGCONT");
    await Promise.all(games.splice(0).map((game) => game.leave()));
    await Promise.all(servers.splice(0).map((server) => server.stop()));
    Object.assign(console, { info, warn });
  });
  const start = async (args, options) => servers[servers.push(await startProcess(args, options)) - 1];
  return {
    start,
    serve: (dir, ...args) => start(["serve", dir, ...(args.includes("--port") ? [] : ["--port", "0"]), ...args]),
    async join({ url }, request) {
      const game = Object.assign(await connect(url, typeof request === "string" ? { name: request } : request), {
        events: [],
      });
      game.on("event", (event) => game.events.push(event));
      games.push(game);
      return game;
    },
  };
}

export const nextRoom = (game) => new Promise((resolve) => game.on("room", resolve));
export const itemsOf = ({ bag }) => [...bag.items.values()].map(({ item }) => item);
