// What tsc leaves undone in dist/server.
import { chmodSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

chmodSync("dist/server/cli/main.js", 0o755);

// Features add their events and keys with `declare module`. tsc drops the imports that lead to those declarations, so
// a game's compiler would never read them. Every type that they add to leads to this file.
const TYPES = "dist/server/sim/core/needs.d.ts";
// It goes by the sources, since tsc leaves behind what it wrote for a file that is gone.
const imports = readdirSync("server/sim", { recursive: true })
  .filter((file) => file.endsWith(".ts") && /^declare module "\./m.test(readFileSync(`server/sim/${file}`, "utf8")))
  .map((file) => `import "../${file.replaceAll("\\", "/").replace(/\.ts$/, ".js")}";\n`);
writeFileSync(TYPES, readFileSync(TYPES, "utf8").replace(/^import "\.\.\/.*\n/gm, "") + imports.sort().join(""));
