// The usual world beside one of ten times the size, on the command line.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { CLI, makeWorld, median, readFile, report, writeFiles } from "./harness.mjs";

async function time(run) {
  const times = [];
  while (times.length < 3) {
    const start = performance.now();
    await run();
    times.push(performance.now() - start);
  }
  return median(times);
}

const cli = (...args) => execFileSync(process.execPath, [CLI, ...args], { stdio: "ignore" });

/** Until it says that it is running. */
async function startUp(dir) {
  const args = [CLI, "serve", dir, "--port", "0", "--database", ":memory:", "--log-level", "error"];
  const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  const [said] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  server.kill("SIGKILL");
  if (!`${said}`.includes("is running")) throw new Error("the server did not start");
}

/** Many files, and not one long one: each zone has a map, 20 kinds of NPC with a script and loot, and 200 NPCs. */
function library(zones) {
  const dir = makeWorld({ size: 64, npcs: 200, players: 1, seed: 3 });
  const field = readFile(dir, "zones/field/zone.lpml");
  for (let zone = 0; zone < zones; zone++) {
    cpSync(join(dir, "zones/field"), join(dir, `zones/zone${zone}`), { recursive: true });
    const spawns = field.spawns.map(({ at }, index) => ({ npc: `zone${zone}_kind${index % 20}`, at }));
    writeFiles(dir, { [`zones/zone${zone}/zone.lpml`]: { ...field, spawns } });
    for (const { npc: id } of spawns.slice(0, 20)) {
      const actions = [{ when: "speech", value: "hello", do: [{ say: `I am ${id}.` }] }];
      writeFiles(dir, {
        [`npcs/${id}.lpml`]: { type: "deer", name: id, greeting: "Well?", loot: [[`${id}_hide`, 50]], actions },
        [`items/${id}_hide.lpml`]: { name: "hide", value: 3 },
      });
    }
  }
  return dir;
}

async function compareCommands(large, usual, label) {
  const compare = async (name, run) =>
    report(`${name}, ms`, await time(() => run(large)), await time(() => run(usual)), {
      atMost: 12,
      headline: label && `${label}: ${name}`,
    });
  await compare("check", (dir) => cli("check", dir));
  await compare("start-up", startUp);
  if (!label) await compare("simulate for 60 seconds", (dir) => cli("simulate", dir, "--seconds", "60"));
}

export default async function startUpAndCheck() {
  console.log("One zone of 100,000 NPCs and 1,000 players / one of 10,000 and 100");
  const usual = makeWorld({ size: 400, npcs: 10_000, players: 100, seed: 2 });
  const large = makeWorld({ size: 1265, npcs: 100_000, players: 1000, seed: 2 });
  await compareCommands(large, usual);

  console.log("200 zones and 8,000 other files / 20 and 800");
  await compareCommands(library(200), library(20), "Ten times the content");
}
