// Players who each fight one NPC that never dies: through the library, and through sockets.
import { setTimeout as wait } from "node:timers/promises";
import { loadContent } from "populace";
import { connect } from "populace/client";
import { World } from "../dist/server/sim/world.js";
import { cpuMs, makeWorld, measurePopulace, median, report, writeFiles } from "./harness.mjs";

const SIZE = 1000;
/** Pairs stand this far apart, so that ten times the fights do not also have ten times the onlookers. */
const SPACING = 10;
const PER_ROW = 100;
const IDLE_ROWS = [0, 600, SIZE, 400];

function writeArena(fights, idle) {
  const dir = makeWorld({ size: SIZE, npcs: 0, players: 0 });
  const corners = Array.from({ length: fights }, (_, n) => [
    (n % PER_ROW) * SPACING,
    Math.floor(n / PER_ROW) * SPACING,
  ]);
  const spawns = corners.map((at) => ({ npc: "brute", at }));
  const files = {
    "world.lpml": { "start zone": "field", player: { toughness: 1000 } },
    "zones/field/zone.lpml": {
      map: "map.tmj",
      view: 8,
      collisions: { layers: [] },
      start: corners.map(([x, y]) => [x + 1, y]),
      spawns: [...spawns, { npc: "statue", area: IDLE_ROWS, count: idle }],
    },
    "npcs/brute.lpml": { name: "brute", toughness: 1000, isAggressive: true, abilities: ["bolt", "mend"] },
    "npcs/statue.lpml": { name: "statue" },
    "abilities/bolt.lpml": { name: "bolt", range: 4, likelihood: 30, save: "half", effects: [{ damage: [5, 9] }] },
    "abilities/mend.lpml": { name: "mend", target: "ally", effects: [{ heal: 5 }] },
  };
  writeFiles(dir, files);
  return dir;
}

/** Starts the fights, and returns two ways to measure the CPU milliseconds that a further second of them takes. */
function stage(fights, idle) {
  let blows = 0;
  const world = new World(loadContent(writeArena(fights, idle)), 1, ({ type }) => type === "hit" && blows++);
  for (let player = 0; player < fights; player++) world.join(`p${player}`);
  const cost = async (seconds, run) => {
    const [before, start] = [blows, cpuMs()];
    await run(world.now + seconds * 1000);
    const spent = cpuMs() - start;
    if (blows - before < (fights * seconds) / 4) throw new Error("the fights have stopped");
    return spent / seconds;
  };
  return {
    flatOut: () => cost(60_000 / fights, (end) => world.advanceTo(end)),
    // As a busy room runs them: a wake-up every 50 ms.
    live: () =>
      cost(6, async (end) => {
        while (world.now < end) world.advanceTo(world.now + (await wait(50, 50)));
      }),
  };
}

async function medians(stages, way, rounds) {
  const costs = stages.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, stage] of stages.entries()) costs[index].push(await stage[way]());
  }
  return costs.map(median);
}

async function measureServer(fights) {
  const connectOne = (url, index) => connect(url, { name: `p${index}` });
  const result = await measurePopulace(writeArena(fights, 0), {
    players: fights,
    connect: connectOne,
    warmSeconds: 15,
  });
  return result.cpuMsPerSecond;
}

export default async function fights() {
  console.log("Simultaneous fights, in CPU ms a second");
  const stages = [stage(500, 0), stage(500, 50_000), stage(5000, 0)];
  const flatOut = await medians(stages, "flatOut", 9);
  const live = await medians(stages, "live", 5);
  report("500 with 50,000 idle NPCs / 500, in real time", live[1], live[0], { atMost: 1.15 });
  report("5,000 / 500, in real time", live[2], live[0], { atMost: 12 });
  // Run without a pause, 500 fights stay in the processor's cache and 5,000 do not.
  report("500 with 50,000 idle NPCs / 500, flat out", flatOut[1], flatOut[0]);
  report("5,000 / 500, flat out", flatOut[2], flatOut[0]);
  report("500 / 50, through sockets", await measureServer(500), await measureServer(50), { atMost: 12 });
}
