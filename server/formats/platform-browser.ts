// What platform.ts is in a page or a worker, where content is in code or prebuilt.
import { toBase64url } from "@exodus/bytes/base64.js";
import { sha1 as hash } from "@noble/hashes/legacy.js";
import * as fflate from "fflate";

export { default as path } from "pathe";

export const hasDisk = false;

function noFile(): never {
  throw Object.assign(new Error("A browser has no files."), { code: "ENOENT" });
}

export const existsSync = () => false;
export const realpathSync = { native: noFile };
export {
  noFile as closeSync,
  noFile as openSync,
  noFile as readdirSync,
  noFile as readFileSync,
  noFile as readSync,
  noFile as statSync,
  noFile as watch,
};

/** fflate drops what does not fit, so there is room for one byte too many. */
const limited =
  (unpack: typeof fflate.unzlibSync) =>
  (bytes: Uint8Array, { maxOutputLength }: { maxOutputLength: number }) =>
    unpack(bytes, { out: new Uint8Array(maxOutputLength + 1) });

export const inflateSync = limited(fflate.unzlibSync);
export const gunzipSync = limited(fflate.gunzipSync);

/** As Node does, it ends at the first `=` and drops a last character that makes no byte. */
export function fromBase64(text: string): Uint8Array {
  const digits = text.split("=", 1)[0]!.replace(/[^A-Za-z0-9+/]/g, "");
  return fflate.strToU8(atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits), true);
}

export const sha1 = (text: string) => toBase64url(hash(new TextEncoder().encode(text)));

// Nothing can stop a call here, so nothing is timed. `populace build` has read each map within the limits.
export const processorTime = () => 0;
export const withTimeout = <T>(_timeout: number, run: () => T) => run();
