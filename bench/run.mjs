// Runs the benchmarks, and exits 1 if a target is missed: node bench/run.mjs [crowd] [sleep] [fights] ...
import { cpus } from "node:os";

const USUAL = [
  "crowd",
  "sleep",
  "fights",
  "scripts",
  "factions",
  "reload",
  "editor",
  "scale",
  "routes",
  "people",
  "aiml",
  "browser",
];
/** These are long and need Redis and PostgreSQL, so they run only when named. */
const ALL = [...USUAL, "chaos", "soak", "capacity"];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : USUAL;
if (!chosen.every((name) => ALL.includes(name))) {
  console.error(`usage: npm run bench -- [${ALL.join("] [")}]`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} cores, ${process.arch}`);
for (const name of chosen) await (await import(`./${name}.mjs`)).default();
