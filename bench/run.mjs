// Runs the benchmarks, and exits 1 if a target is missed: node bench/run.mjs [--plot FILE] [crowd] [sleep] ...
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { headlines } from "./harness.mjs";
import { plot } from "./plot.mjs";

const HEADLINE = ["crowd", "scale", "sleep", "town"];
const INTERFACES = ["core", "attached", "delay", "maps", "browser"];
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
const USUAL = [...HEADLINE, ...INTERFACES, ...FEATURES];
const ALL = [...USUAL, ...CLUSTER];

const { values, positionals } = parseArgs({ options: { plot: { type: "string" } }, allowPositionals: true });
if (!positionals.every((name) => ALL.includes(name))) {
  console.error(`usage: npm run bench -- [--plot FILE] [${ALL.join("] [")}]`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} cores, ${process.arch}`);
for (const name of positionals.length > 0 ? positionals : USUAL) await (await import(`./${name}.mjs`)).default();
if (values.plot) writeFileSync(values.plot, plot(headlines));
