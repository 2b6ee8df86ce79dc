import { once } from "node:events";
import { createInterface } from "node:readline";
import { connect } from "../../server/protocol/index.js";
import { afterTest, spawnForTest } from "./cleanup.js";
import { CLI } from "./cli.js";
import { freePort } from "./services.js";

/**
 * Starts `populace` with a command that serves, and resolves once it says where. It is killed after the test.
 * `printed` gathers its standard output, and `log` its standard error.
 */
export async function startProcess(args, options = {}) {
  const child = spawnForTest(process.execPath, [CLI, ...args], { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const log = [];
  const errors = createInterface(child.stderr).on("line", (line) => log.push(line));
  const printed = [];
  const output = createInterface(child.stdout).on("line", (line) => printed.push(line));
  const line = await Promise.race([once(output, "line"), child.closed]);
  if (!Array.isArray(line)) throw new Error(`populace ${args[0]} ended with ${line}:\n${log.join("\n")}`);
  const urls = line[0].match(/http:\S+/g);
  return {
    child,
    log,
    printed,
    urls,
    url: urls[0],
    /** Resolves to its exit code. */
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return child.closed;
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
  const { info, warn } = console;
  const games = [];
  beforeEach(() => {
    // The SDK reports every retry.
    Object.assign(console, { info() {}, warn() {} });
    afterTest(() => Object.assign(console, { info, warn }));
  });
  // Before any server stops, or its players would look for another.
  afterEach(() => Promise.all(games.splice(0).map((game) => game.leave())));
  async function start(args, options) {
    const server = await startProcess(args, options);
    // A process that cannot stop by itself fails the test, and one that is killed keeps its lease in Redis.
    afterTest(() => {
      server.child.kill("SIGCONT");
      return server.stop();
    });
    return server;
  }
  return {
    start,
    serve: async (dir, ...args) =>
      start(["serve", dir, ...(args.includes("--port") ? [] : ["--port", `${await freePort()}`]), ...args]),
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
