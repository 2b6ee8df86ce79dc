// All that reading content takes from Node. The "browser" field of package.json puts platform-browser.ts in its place.
import { createHash } from "node:crypto";
import nodePath from "node:path";
import { type Context, createContext, Script } from "node:vm";

export { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
export { gunzipSync, inflateSync } from "node:zlib";
export { watch } from "chokidar";

export const path = nodePath;
export const hasDisk: boolean = true;

export const fromBase64 = (text: string): Uint8Array => Buffer.from(text, "base64");

/** In base64url. */
export const sha1 = (text: string) => createHash("sha1").update(text).digest("base64url");

/** In milliseconds. */
export function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

let callRun: Script | undefined;
let sandbox: Context | undefined;

/** Gives nothing if `run` had to be stopped. */
export function withTimeout<T>(timeout: number, run: () => T): T | undefined {
  callRun ??= new Script("run()");
  sandbox ??= createContext();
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
