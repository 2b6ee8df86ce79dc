// What tsc leaves undone in dist/server.
import { chmodSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

chmodSync("dist/server/cli/main.js", 0o755);

// Features add their events and keys with `declare module`. tsc drops the imports that lead to those declarations, so
// a game's compiler would never read them. Every type that they add to leads to this file.
const SIM = "dist/server/sim";
const TYPES = `${SIM}/core/needs.d.ts`;
const imports = readdirSync(SIM, { recursive: true })
  .filter((file) => file.endsWith(".d.ts") && /^declare module "\./m.test(readFileSync(`${SIM}/${file}`, "utf8")))
  .map((file) => `import "../${file.replaceAll("\\", "/").replace(/\.d\.ts$/, ".js")}";\n`);
writeFileSync(TYPES, readFileSync(TYPES, "utf8").replace(/^import "\.\.\/.*\n/gm, "") + imports.sort().join(""));
