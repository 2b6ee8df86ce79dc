// What a test starts is ended when it is over, however it ends. `hooks.ts` ties this to mocha.
import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import pTimeout from "p-timeout";

const STEP_MS = 60_000;

const steps = [];
let reaper;

/** Runs `step` after the current test, the latest first. One that a `before` hook asks for waits until the run ends. */
export const afterTest = (step) => void steps.push(step);

/** Returns a function that runs every step asked for from now on, and resolves to the errors of those that failed. */
export function beginScope() {
  const { length } = steps;
  return async () => {
    const errors = [];
    while (steps.length > length) {
      const step = steps.pop();
      const limit = { milliseconds: STEP_MS, message: `This cleanup never finished: ${step}` };
      await pTimeout(Promise.resolve().then(step), limit).catch((error) => errors.push(error));
    }
    return errors;
  };
}

/** `reaper.mjs` says what the messages are. */
export function tellReaper(message) {
  if (!reaper) {
    const program = fileURLToPath(new URL("reaper.mjs", import.meta.url));
    reaper = spawn(process.execPath, [program], { detached: true, stdio: ["pipe", "ignore", "inherit"] });
    reaper.unref();
  }
  reaper.stdin.write(`${JSON.stringify(message)}\n`);
}

/**
 * As `spawn`, but the program and all that it starts die with this process, even if that is killed.
 * `closed` resolves to its exit code. `end()` sends them all the `killSignal`, and resolves as `closed` does.
 */
export function spawnForRun(program, args, { killSignal = "SIGKILL", ...options } = {}) {
  const child = spawn(program, args, { ...options, detached: true });
  const closed = new Promise((resolve) => child.once("close", resolve));
  let hasEnded = child.pid === undefined;
  if (!hasEnded) tellReaper({ group: child.pid, signal: killSignal });

  function end() {
    if (hasEnded) return closed;
    hasEnded = true;
    try {
      process.kill(-child.pid, killSignal);
    } catch (error) {
      // macOS gives the second for a group of zombies.
      if (!["ESRCH", "EPERM"].includes(error.code)) throw error;
    }
    tellReaper({ group: child.pid });
    return closed;
  }

  // No sooner, so that a grandchild that outlives its parent keeps the output open, and shows as a test that waits.
  closed.then(end);
  return Object.assign(child, { closed, end });
}

/** The same, but they die with the current test. */
export function spawnForTest(program, args, options) {
  const child = spawnForRun(program, args, options);
  afterTest(child.end);
  return child;
}

/** Runs a program to its end, and resolves to its status and output. */
export async function runProgram(program, args, options) {
  const child = spawnForTest(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  child.on("error", ({ message }) => (output.stderr += message));
  return { status: (await child.closed) ?? child.signalCode, ...output };
}
