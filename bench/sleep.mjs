// A player in an empty zone, with and without a trail of zones that they woke and left behind.
// Then the heap of a server whose player has been through 100 zones, and through 10,000.
import "../dist/server/cli/bots/web-socket.js";
import { execFile } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { connect } from "populace/client";
import { makeWorld, report } from "./harness.mjs";
import { usageOf, withServer } from "./rig.mjs";

const ZONES = 1000;
const NPCS = 100;
/** Long enough for the collector to finish tidying. */
const WARM_SECONDS = 40;
const SECONDS = 30;
const VISITED = { few: 100, many: 10_000, npcs: 10 };

function writeTrail(zones, { size = 40, npcs = NPCS } = {}) {
  const dir = makeWorld({ size, npcs, players: 1 });
  const field = JSON.parse(readFileSync(join(dir, "zones/field/zone.lpml"), "utf8"));
  for (let index = 0; index <= zones; index++) {
    const onward = { doors: { onward: { at: field.start[0], to: `zone${index + 1}` } } };
    cpSync(join(dir, "zones/field"), join(dir, `zones/zone${index}`), { recursive: true });
    const zone = { ...field, ...(index < zones ? onward : { spawns: [] }) };
    writeFileSync(join(dir, `zones/zone${index}/zone.lpml`), JSON.stringify(zone));
  }
  writeFileSync(join(dir, "world.lpml"), '{ start zone: "zone0" }');
  return dir;
}

const measureTrail = (zones) =>
  withServer([writeTrail(zones), "--joins-per-minute", "100000"], async ({ url, child }) => {
    const game = await connect(url);
    for (let door = 0; door < zones; door++) {
      await game.command("enter");
      await game.sync();
    }
    if (game.room.state.zone !== `zone${zones}`) throw new Error(`the player got only to ${game.room.state.zone}`);
    await delay(WARM_SECONDS * 1000);
    const before = usageOf(child.pid);
    await delay(SECONDS * 1000);
    const { cpu, rss } = usageOf(child.pid);
    await game.leave();
    return { cpuMsPerSecond: ((cpu - before.cpu) * 1000) / SECONDS, rssMB: rss };
  });

export async function measureVisited() {
  const { few, many, npcs } = VISITED;
  const program = fileURLToPath(new URL("sleep-process.mjs", import.meta.url));
  const args = ["--expose-gc", program, writeTrail(many, { size: 16, npcs }), `${few}`, `${many}`];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  const [before, afterFew, afterMany] = JSON.parse(stdout.trim().split("\n").at(-1));
  console.log(`${many} zones of ${npcs} NPCs each, of which a player visits one every 3 seconds`);
  report(`heap MB, ${many} visited / ${few}`, afterMany, afterFew, { atMost: 1.25 });
  report("the same, less the heap at the start", afterMany - before, afterFew - before);
}

export default async function sleep() {
  console.log(`${ZONES} sleeping zones of ${NPCS} NPCs each`);
  const [none, many] = await Promise.all([0, ZONES].map(measureTrail));
  // Both are near the meter's floor of 0.1 ms, where a plain ratio would be noise.
  report("1 + cpuMsPerSecond, with them / without", 1 + many.cpuMsPerSecond, 1 + none.cpuMsPerSecond, {
    atMost: 1.25,
    headline: "1,000 sleeping zones / none: 1 + CPU",
  });
  report("MB more / zones", many.rssMB - none.rssMB, ZONES);
  await measureVisited();
}
