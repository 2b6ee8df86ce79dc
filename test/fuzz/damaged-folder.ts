import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

/** Runs `read` while one file of a folder has other content, which is bytes as Latin-1. */
export function withDamage(dir, { name, content }, read) {
  const file = path.join(dir, name);
  const good = readFileSync(file);
  writeFileSync(file, content, "latin1");
  try {
    return read(file);
  } finally {
    writeFileSync(file, good);
  }
}
