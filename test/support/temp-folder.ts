import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export const TEMP_ROOT = mkdtempSync(path.join(tmpdir(), "populace-test-"));
process.once("exit", () => rmSync(TEMP_ROOT, { recursive: true, force: true }));

/** Writes `{ "a/b.lpml": content }` into a new folder. Anything but text or bytes is written as JSON. */
export function tempFolder(files = {}) {
  const dir = mkdtempSync(path.join(TEMP_ROOT, "world-"));
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(dir, name);
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, isRaw ? content : JSON.stringify(content, null, 1));
  }
  return dir;
}
