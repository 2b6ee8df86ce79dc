// What the benchmarks share: a scratch folder, `populace serve` under the meter, and the table of results.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { freePort, measure } from "./measure.mjs";
import { writeWorld } from "./world.mjs";

export const CLI = fileURLToPath(new URL("../dist/server/cli/main.js", import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), "populace-bench-"));
process.once("exit", () => rmSync(scratch, { recursive: true }));

export const scratchFolder = (name) => mkdtempSync(join(scratch, `${name}-`));

export function makeWorld(world) {
  const dir = scratchFolder("world");
  writeWorld(dir, world);
  // Nothing draws it, but without it every start prints a warning.
  writeFileSync(join(dir, "zones/field/field.png"), "");
  return dir;
}

/** Writes `{ "npcs/deer.lpml": keys }` into a world. */
export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), JSON.stringify(content));
  }
}

export const readFile = (dir, name) => JSON.parse(readFileSync(join(dir, name), "utf8"));

/** Measures the Node program that `argsFor(port)` names. `flags` are for Node. */
export async function measureNode(argsFor, { flags = [], ...options }) {
  const port = await freePort(0);
  return measure({ command: process.execPath, args: [...flags, ...argsFor(String(port))], port, ...options });
}

export function measurePopulace(dir, { cli = CLI, data = scratchFolder("save"), ...options }) {
  return measureNode((port) => [cli, "serve", dir, "--port", port, "--data", data, "--log-level", "error"], options);
}

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
/** Of the whole process so far. Unlike the clock, it leaves out other programs' turns. */
export function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export const median = (values) => percentile(values, 0.5);

const round = (value) => Number(value.toPrecision(3));

/** The rows that were given a `headline`, which is their label in the plot. */
export const headlines = [];

/** Prints one figure beside what it is compared with, if anything. A missed target makes the run fail. */
export function report(name, value, against, { atMost, atLeast, headline } = {}) {
  if (against === undefined) return console.log(`  ${name.padEnd(52)} ${round(value)}`);
  const ratio = value / against;
  if (headline) headlines.push({ headline, ratio, atMost });
  const isMet = ratio <= (atMost ?? Infinity) && ratio >= (atLeast ?? 0);
  const target = atMost === undefined ? atLeast && `at least ${atLeast}` : `at most ${round(atMost)}`;
  const verdict = target ? `  ${isMet ? "met" : "MISSED"}: ${target}` : "";
  console.log(`  ${name.padEnd(52)} ${round(value)} / ${round(against)} = ${round(ratio)}${verdict}`);
  if (!isMet) process.exitCode = 1;
}
