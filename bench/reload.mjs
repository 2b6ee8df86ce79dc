// How long every zone waits while one file of a large world is reloaded, beside loading all of that world.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as wait } from "node:timers/promises";
import { createServer, loadContent } from "populace";
import { makeWorld, median, readFile, report, writeFiles } from "./harness.mjs";

const ZONES = 20;
const NPCS = 1000;
const KINDS = 25;
const SAVES = 15;
/** A busy room sends its changes this often. */
const BATCH_MS = 50;

/** Each zone has its own kinds of NPC, with a script that waits for speech and one on a timer. */
function writeRealm() {
  const dir = makeWorld({ size: 128, npcs: NPCS, players: 1 });
  const [field, deer] = [readFile(dir, "zones/field/zone.lpml"), readFile(dir, "npcs/deer.lpml")];
  const actions = [
    { when: "speech", value: "hello", do: [{ say: "Hello." }] },
    { when: "every", value: 600, do: [{ emote: "yawns." }] },
  ];
  for (let zone = 0; zone < ZONES; zone++) {
    const folder = `zones/zone${zone}`;
    const spawns = field.spawns.map(({ at }, index) => ({ npc: `deer${zone * KINDS + (index % KINDS)}`, at }));
    cpSync(join(dir, "zones/field"), join(dir, folder), { recursive: true });
    writeFiles(dir, { [`${folder}/zone.lpml`]: { ...field, spawns } });
    for (const { npc } of spawns.slice(0, KINDS))
      writeFiles(dir, { [`${folder}/npcs/${npc}.lpml`]: { ...deer, actions } });
  }
  rmSync(join(dir, "zones/field"), { recursive: true });
  writeFiles(dir, { "world.lpml": { "start zone": "zone0" } });
  return dir;
}

async function timeOf(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export default async function reload() {
  console.log(`Reloading one file among ${ZONES} waking zones of ${NPCS} NPCs each, in ms`);
  const dir = writeRealm();
  const loads = [];
  for (let round = 0; round < 3; round++) loads.push(await timeOf(() => loadContent(dir)));
  const logger = { ...console, debug() {}, info() {} };
  const server = createServer({ content: loadContent(dir), watch: false, logger, database: ":memory:" });
  await server.listen(0);
  try {
    for (let index = 0; index < ZONES; index++) {
      const room = await server.room(`zone${index}`);
      room.zone.isWatched = true;
      room.act(() => room.zone.wake(room.zone.kernel.now));
    }
    // The process has one thread, and a reload never yields it: its length is the pause in every zone.
    const pauseOf = async (name, change) => {
      const pauses = [];
      for (let round = 0; round < SAVES; round++) {
        writeFiles(dir, { [name]: { ...readFile(dir, name), ...change(round) } });
        await wait(200);
        const run = async () => {
          if (!(await server.reload([join(dir, name)]))) throw new Error(`${name} did not load`);
        };
        pauses.push(await timeOf(run));
      }
      return median(pauses);
    };
    const npc = await pauseOf("zones/zone0/npcs/deer0.lpml", (round) => ({ level: round + 1 }));
    report("pause for an NPC's file / a full load", npc, median(loads), { atMost: 0.1 });
    report("pause for an NPC's file / one batch of updates", npc, BATCH_MS, { atMost: 1 });
    const { layers } = readFile(dir, "zones/zone0/map.tmj");
    const map = await pauseOf("zones/zone0/map.tmj", () => {
      const { data } = layers.at(-1);
      data[data.findIndex(Boolean)] = 0;
      return { layers };
    });
    report("pause for a map / a full load", map, median(loads));
  } finally {
    await server.close();
  }
}
