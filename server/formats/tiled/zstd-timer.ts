import { createContext, Script } from "node:vm";

/** Processor time for one map. It is about four times what the least regular layers take, up to `most`. */
const ALLOWED_MS = { least: 400, perChunk: 0.2, perCell: 0.0002, most: 2500 };

/**
 * One damaged block can keep fzstd copying for minutes without a call back, and only a `vm` timeout can stop it.
 * What counts is processor time, so that a busy machine refuses no good map.
 */
export class ZstdTimer {
  private allowed = ALLOWED_MS.least;
  private spent = 0;

  /** Gives nothing if the time ran out. `unpack` may be stopped and run again. */
  run<T>(chunks: readonly { width: number; height: number }[], unpack: () => T): T | undefined {
    for (const { width, height } of chunks) this.allowed += ALLOWED_MS.perChunk + ALLOWED_MS.perCell * width * height;
    const left = Math.min(this.allowed, ALLOWED_MS.most) - this.spent;
    for (let timeout = Math.ceil(left * 1.2); left > 0; timeout *= 2) {
      const before = process.cpuUsage();
      const result = withTimeout(timeout, unpack);
      const { user, system } = process.cpuUsage(before);
      const taken = (user + system) / 1000;
      if (result === undefined && taken < left) continue;
      this.spent += taken;
      return result;
    }
    return undefined;
  }
}

const callRun = new Script("run()");
const sandbox: { run?: () => unknown } = createContext();

function withTimeout<T>(timeout: number, run: () => T): T | undefined {
  sandbox.run = run;
  try {
    return callRun.runInContext(sandbox, { timeout });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    return undefined;
  } finally {
    sandbox.run = undefined;
  }
}
