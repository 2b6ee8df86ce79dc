// What it costs to ask which NPCs a shot touches, and to record where they have been.
import { createNpcs } from "populace/core";
import { cpuMs, median, report } from "./harness.mjs";

const SHOTS = 5000;

/** There is one NPC to every 25 tiles, whatever the size. */
function stage(side) {
  const npcs = createNpcs({
    seed: 1,
    content: {
      grid: Array(side).fill(".".repeat(side)),
      npcs: { rat: { name: "rat", randomMovement: { maxTiles: 3, minDelay: 500, maxDelay: 1000 } } },
      spawns: [{ npc: "rat", area: [0, 0, side, side], count: (side * side) / 25 }],
    },
  });
  npcs.setPlayer("ann", { x: 50, y: 50 });
  return npcs;
}

function cost(run) {
  const once = () => {
    const start = cpuMs();
    run();
    return cpuMs() - start;
  };
  return median([once(), once(), once(), once(), once()]);
}

function measure(side) {
  const npcs = stage(side);
  const play = () => {
    for (let step = 0; step < 200; step++) npcs.update(50);
  };
  const plain = cost(play);
  npcs.overlap({ x: 0, y: 0 }, 0, { ago: 0 });
  const recorded = cost(play);
  const shots = cost(() => {
    for (let shot = 0; shot < SHOTS; shot++) {
      const to = { x: 50 + 20 * Math.cos(shot), y: 50 + 20 * Math.sin(shot) };
      if (!npcs.raycast({ x: 50, y: 50 }, to, { ago: 0.2, stopAtWalls: true }).ok) throw new Error("it was refused");
    }
  });
  return { plain, recorded, shot: (shots * 1000) / SHOTS };
}

const [small, large] = [measure(100), measure(500)];
console.log("Shots of 20 tiles, 0.2 s ago:");
report("µs for a shot among 10,000 NPCs, and among 400", large.shot, small.shot, { atMost: 2 });
report("CPU ms for 10 s of 10,000, with history and without", large.recorded, large.plain, { atMost: 2 });
