import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { spawnForTest } from "./cleanup.js";
import { tempFolder } from "./temp-folder.js";

export const CLI = fileURLToPath(new URL("../../dist/server/cli/main.js", import.meta.url));

export const populace = (...args) =>
  spawnSync(process.execPath, [CLI, ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    timeout: 180_000,
    killSignal: "SIGKILL",
  });

/** Runs `populace serve` on a free port for as long as `use` takes, and resolves to its exit code. */
export async function whileServing(args, use) {
  const server = spawnForTest(process.execPath, [CLI, "serve", "--data", tempFolder(), ...args, "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const [line] = await once(createInterface(server.stdout), "line");
    await use(/http:\S+/.exec(line)[0]);
  } finally {
    server.kill();
  }
  return server.closed;
}
