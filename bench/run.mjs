// Runs the benchmarks, and exits 1 if a target is missed: node bench/run.mjs [--plot FILE] [table] [walking] ...
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import * as crowds from "./crowds.mjs";
import { headlines } from "./harness.mjs";
import { plot } from "./plot.mjs";
import { SEED } from "./side-by-side.mjs";

/** Real clients on two servers, side by side. `table` names them all. */
const TABLE = ["walking", "small", "maps", "keys", "standing", "attached", "sparse", "scale", "town", "delay"];
const OTHERS = ["plaza", "start-up", "sleep", "core", "browser"];
const FEATURES = [
  "fights",
  "action",
  "scripts",
  "factions",
  "people",
  "routes",
  "walls",
  "aiml",
  "reload",
  "editor",
  "saving",
  "steering",
];
/** These are long and need Redis and PostgreSQL, so they run only when named. */
const CLUSTER = ["chaos", "soak", "capacity"];
const USUAL = [...TABLE, ...OTHERS, ...FEATURES];
const ALL = ["table", ...USUAL, ...CLUSTER];

const { values, positionals } = parseArgs({ options: { plot: { type: "string" } }, allowPositionals: true });
if (!positionals.every((name) => ALL.includes(name))) {
  console.error(`usage: npm run bench -- [--plot FILE] [${ALL.join("] [")}]`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} cores, ${process.arch}, SEED=${SEED}`);
const names = positionals.length > 0 ? positionals.flatMap((name) => (name === "table" ? TABLE : name)) : USUAL;
const parts = { ...crowds };
for (const name of names) {
  try {
    await (parts[name] ?? (await import(`./${name}.mjs`)).default)();
  } catch (error) {
    // A run is long, and the other parts' figures still stand.
    console.error(`  FAILED: ${name}`, error);
    process.exitCode = 1;
  }
}
if (values.plot) writeFileSync(values.plot, plot(headlines));
